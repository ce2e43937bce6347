import { execFile } from "node:child_process";
import { promisify } from "node:util";
import * as vscode from "vscode";
import {
  CloseAction,
  type CloseHandlerResult,
  DidChangeConfigurationNotification,
  ErrorAction,
  LanguageClient,
  type MessageSignature,
  State,
} from "vscode-languageclient/node";
import { messageOf } from "./errors";
import type { Requests } from "./protocol";

const SPECS = ["file", "untitled"].map((scheme) => ({ scheme, language: "nerode" }));
const IMPORTABLE = "**/*.{nerode,jff,jflap,dot,gv,att}";
const PATH_SETTING = "nerode.server.path";
const PROBE_TIMEOUT_MS = 20_000;
/** After a crash the server is restarted, unless the previous crash was less than this long ago. */
const CRASH_INTERVAL_MS = 180_000;

export function isSpec(document: vscode.TextDocument): boolean {
  return vscode.languages.match(SPECS, document) > 0;
}

/** Shows no error for a request that fails because the server is restarting. */
class RestartableClient extends LanguageClient {
  override handleFailedRequest<T>(
    type: MessageSignature,
    token: vscode.CancellationToken | undefined,
    error: unknown,
    defaultValue: T,
    showNotification?: boolean,
    throwOnCancel?: boolean,
  ): T {
    return this.isRunning()
      ? super.handleFailedRequest(type, token, error, defaultValue, showNotification, throwOnCancel)
      : defaultValue;
  }
}

/** The language server's process, and the connection to it. */
export class Server {
  readonly log = vscode.window.createOutputChannel("Nerode", { log: true });
  private readonly changed = new vscode.EventEmitter<void>();
  /** Fires when the same request may get a new answer. */
  readonly onDidChange = this.changed.event;
  private client: Promise<LanguageClient | undefined> = Promise.resolve(undefined);
  private lastCrash = 0;

  constructor(
    private readonly context: vscode.ExtensionContext,
    private readonly clientCommands: string[],
  ) {
    const files = vscode.workspace.createFileSystemWatcher(IMPORTABLE);
    // Deferred, so that the client's own listeners send the change to the server before we ask again.
    const fire = (): void => void setImmediate(() => this.changed.fire());
    context.subscriptions.push(
      this.log,
      this.changed,
      files,
      files.onDidChange(fire),
      vscode.workspace.onDidChangeTextDocument(({ document }) => {
        if (isSpec(document)) fire();
      }),
      vscode.workspace.onDidChangeConfiguration(async (event) => {
        if (event.affectsConfiguration(PATH_SETTING)) {
          await this.restart();
        } else if (event.affectsConfiguration("nerode")) {
          await (
            await this.client
          )?.sendNotification(DidChangeConfigurationNotification.type, { settings: settings() });
          fire();
        }
      }),
    );
  }

  async request<Method extends keyof Requests>(
    method: Method,
    params: Requests[Method]["params"],
    token?: vscode.CancellationToken,
  ): Promise<Requests[Method]["result"]> {
    const client = await this.client;
    if (!client?.needsStop()) {
      throw new Error('The Nerode server is not running. Run "Nerode: Restart Server".');
    }
    // A view can outlive its spec's tab, and the server answers only about open documents.
    if ("uri" in params && typeof params.uri === "string") {
      await vscode.workspace.openTextDocument(vscode.Uri.parse(params.uri));
    }
    // The client would send an undefined token as a second parameter.
    return token ? client.sendRequest(method, params, token) : client.sendRequest(method, params);
  }

  async restart(): Promise<void> {
    this.lastCrash = 0;
    this.client = this.stop().then(() => this.start());
    await this.client;
  }

  async stop(): Promise<void> {
    const client = await this.client;
    // A server that does not answer is ended all the same.
    await client?.dispose().catch((error: unknown) => this.log.warn(messageOf(error)));
  }

  private async start(): Promise<LanguageClient | undefined> {
    const configured = vscode.workspace.getConfiguration().get<string>(PATH_SETTING);
    const bundled = process.platform === "win32" ? "dist/nerode.exe" : "dist/nerode";
    const command = configured || this.context.asAbsolutePath(bundled);
    // Even the user's own relative path must not lead into a workspace that they do not trust.
    const folder = vscode.workspace.isTrusted ? vscode.workspace.workspaceFolders?.[0] : undefined;
    const cwd = folder?.uri.fsPath ?? this.context.extensionPath;
    try {
      this.log.info(`Starting ${await versionOf(command, cwd)} from ${command}`);
      const client = this.createClient(command, cwd);
      await client.start();
      return client;
    } catch (error) {
      this.log.error(messageOf(error));
      const advice = configured
        ? `Correct the setting ${PATH_SETTING}, or clear it to use the server inside the extension.`
        : `Install the extension built for this platform, or name a nerode program in ${PATH_SETTING}.`;
      void offer(`Cannot run the Nerode server "${command}". ${advice}`, {
        "Open Setting": ["workbench.action.openSettings", PATH_SETTING],
      });
      return undefined;
    }
  }

  private createClient(command: string, cwd: string): LanguageClient {
    const client = new RestartableClient(
      "nerode",
      "Nerode",
      { command, args: ["lsp"], options: { cwd } },
      {
        documentSelector: SPECS,
        outputChannel: this.log,
        initializationOptions: { ...settings(), clientCommands: this.clientCommands },
        errorHandler: {
          error: () => ({ action: ErrorAction.Continue, handled: true }),
          closed: () => this.crashed(),
        },
      },
    );
    client.onDidChangeState(({ newState }) => {
      if (newState === State.Running) this.changed.fire();
    });
    return client;
  }

  private crashed(): CloseHandlerResult {
    const again = Date.now() - this.lastCrash < CRASH_INTERVAL_MS;
    this.lastCrash = Date.now();
    if (again) {
      void offer("The Nerode server keeps crashing. Look in the log for the cause, then restart it.", {
        "Restart Server": ["nerode.restartServer"],
      });
    }
    return { action: again ? CloseAction.DoNotRestart : CloseAction.Restart, handled: true };
  }
}

function settings(): object {
  return { nerode: vscode.workspace.getConfiguration().get("nerode") };
}

/** Asked before starting, because the client reports a missing program as a broken pipe. */
async function versionOf(command: string, cwd: string): Promise<string> {
  const { stdout } = await promisify(execFile)(command, ["--version"], { cwd, timeout: PROBE_TIMEOUT_MS });
  if (!stdout.startsWith("nerode ")) {
    throw new Error(`${command} is not Nerode: its version is "${stdout.trim()}"`);
  }
  return stdout.trim();
}

/** Shows an error with a button for each command, and one for the log. */
async function offer(message: string, remedies: Record<string, [string, ...unknown[]]>): Promise<void> {
  const buttons: typeof remedies = { ...remedies, "Show Log": ["nerode.showLog"] };
  const chosen = await vscode.window.showErrorMessage(message, ...Object.keys(buttons));
  const command = chosen && buttons[chosen];
  if (command) {
    await vscode.commands.executeCommand(...command);
  }
}
