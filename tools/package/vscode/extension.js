// Starts `llvet server`, and starts it again when another program is chosen.
const fs = require("fs");
const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

let client;
let starting = Promise.resolve();

function findProgram(context) {
  const bundled = context.asAbsolutePath(process.platform === "win32" ? "bin/llvet.exe" : "bin/llvet");
  return vscode.workspace.getConfiguration("llvet").get("path") || (fs.existsSync(bundled) ? bundled : "llvet");
}

async function stop() {
  if (client?.isRunning()) await client.stop();
}

async function start(context, outputChannel) {
  await stop();
  const command = findProgram(context);
  // The client would run it in the open folder, where Windows looks for a program before it looks on the path.
  const cwd = vscode.workspace.isTrusted ? undefined : context.extensionPath;
  client = new LanguageClient("llvet", { command, args: ["server", "--stdio"], options: { cwd } },
                              { documentSelector: [{ language: "llvm" }], outputChannel });
  await client.start();
}

exports.activate = (context) => {
  const output = vscode.window.createOutputChannel("llvet");
  const restart = () => (starting = starting.then(() => start(context, output)).catch(() => {
    vscode.window.showErrorMessage(`Cannot start ${findProgram(context)}. Put llvet on the path, or set llvet.path.`);
  }));
  context.subscriptions.push(
    output,
    vscode.commands.registerCommand("llvet.restart", restart),
    vscode.workspace.onDidChangeConfiguration((change) => change.affectsConfiguration("llvet.path") && restart()));
  return restart();
};

exports.deactivate = () => starting.then(stop);
