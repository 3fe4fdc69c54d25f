"use strict";

const { workspace } = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

/** @type {LanguageClient | undefined} */
let client;

/** @returns {Promise<void>} */
exports.activate = () => {
  const settings = workspace.getConfiguration("reliquary");
  const directories = settings.get("modFolders", /** @type {string[]} */ ([]));
  const server = {
    command: settings.get("program", "reliquary"),
    args: ["lsp", ...directories.map((directory) => `--mods=${directory}`)],
  };
  const languages = ["yaml", "nyan", "reliquary-scenario"];
  const documentSelector = languages.map((language) => ({ scheme: "file", language }));
  client = new LanguageClient("reliquary", "Reliquary", server, { documentSelector });
  return client.start();
};

/** @returns {Promise<void> | undefined} */
exports.deactivate = () => client?.stop();
