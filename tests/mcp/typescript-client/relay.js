// Drives a server with the TypeScript SDK: a JSON call on each line of stdin, its result on a line of stdout.
import { createInterface } from "node:readline";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";

const { name, revision, server } = JSON.parse(process.argv[2]);
const mode = revision === "handshake" ? "legacy" : { pin: revision };
const client = new Client({ name, version: "1" }, { versionNegotiation: { mode } });
await client.connect(new StdioClientTransport(server));
console.log(JSON.stringify(client.getNegotiatedProtocolVersion()));

for await (const line of createInterface({ input: process.stdin })) {
  const { method, params } = JSON.parse(line);
  console.log(JSON.stringify(await client[method](params)));
}
await client.close();
