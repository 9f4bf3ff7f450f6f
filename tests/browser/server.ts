// The built site under a sub-path of a plain static server.
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join } from "node:path";
import { after } from "node:test";

import { build } from "../wasm/native.ts";

const types = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".mjs": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

// The site is at /isolated/ with the isolation headers, and anywhere else without.
const server = createServer(async (request, response) => {
  const [, kind, ...rest] = new URL(request.url ?? "", "http://localhost").pathname.split("/");
  const path = join(build, "site", rest.join("/") || "index.html");
  if (kind === "isolated") {
    response.setHeader("Cross-Origin-Opener-Policy", "same-origin");
    response.setHeader("Cross-Origin-Embedder-Policy", "require-corp");
  }
  const bytes = await readFile(path).catch(() => undefined);
  response.writeHead(bytes ? 200 : 404, { "Content-Type": types[extname(path)] ?? "text/plain" });
  response.end(bytes);
}).listen(0, "127.0.0.1");
await once(server, "listening");
export const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;

after(() => server.close().closeAllConnections());
