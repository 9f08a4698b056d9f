export { Playground as default } from "@/components/shell/playground";
