import { pageConfig } from "@/lib/server/page-config";

export const POST = (request: Request): Response => pageConfig(request, process.env);
