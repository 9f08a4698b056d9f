import { createRelay } from "@/lib/server/relay";

const relay = createRelay(process.env);

export async function POST(
  request: Request,
  route: { params: Promise<{ path: string[] }> },
): Promise<Response> {
  return relay(request, `/${(await route.params).path.join("/")}`);
}
