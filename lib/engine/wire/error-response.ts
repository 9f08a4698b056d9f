/** An error in OpenAI's shape, for the replies that Callboard makes itself. */
export function errorResponse(
  status: number,
  message: string,
  fields: { code?: string; param?: string } = {},
  headers: Record<string, string> = {},
): Response {
  const type = status >= 500 ? "server_error" : "invalid_request_error";
  return Response.json({ error: { message, type, param: null, code: null, ...fields } }, { status, headers });
}
