// Where VS Code can present the server's answers better than plain LSP does.
import { CompletionItemKind } from "vscode";
import type { Middleware } from "vscode-languageclient/node";
import type { Subject } from "./protocol";

export function middleware(showPreview: (subject: Subject) => void): Middleware {
  return {
    executeCommand: (name, args, next): unknown =>
      name === "playbook.preview" ? showPreview(args[0] as Subject) : next(name, args),

    // A folder or a key is half of a choice, so picking one opens the next list.
    provideCompletionItem: async (document, position, context, token, next) => {
      const offered = await next(document, position, context, token);
      for (const item of Array.isArray(offered) ? offered : (offered?.items ?? [])) {
        if (item.kind === CompletionItemKind.Folder || item.kind === CompletionItemKind.Property) {
          item.command = { command: "editor.action.triggerSuggest", title: "Suggest" };
        }
      }
      return offered;
    },

    // VS Code outlines Markdown itself, and would show each heading twice. A playbook's outline says more.
    provideDocumentSymbols: (document, token, next) =>
      document.languageId === "plaintext" || /\/playbook\.md$/i.test(document.uri.path) ? next(document, token) : null,
  };
}
