import type { Host } from "../host";

export function serverCommands(host: Host): void {
  host.command("nerode.restartServer", () => host.server.restart());
  host.command("nerode.showLog", () => host.server.log.show());
}
