export {
  servePractice as GET,
  servePractice as OPTIONS,
  servePractice as POST,
} from "@/lib/server/practice-route";
