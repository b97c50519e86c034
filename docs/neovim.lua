-- playbook-ls for Neovim 0.12, with no plugin. Save this file as ~/.config/nvim/plugin/playbook.lua.

-- Cursor's rules are Markdown under other names.
vim.filetype.add({ extension = { mdc = "markdown" }, filename = { [".cursorrules"] = "markdown" } })

vim.lsp.config("playbook", {
  cmd = { "playbook-ls", "serve", "--stdio" },
  filetypes = { "markdown" },
  root_markers = { ".playbook-ls.toml", ".git", "PLAYBOOK.md", { "AGENTS.md", "CLAUDE.md", "GEMINI.md" } },
  settings = { playbook = { codeLens = true, inlayHints = true } },
  on_attach = function(client, buffer)
    vim.lsp.completion.enable(true, client.id, buffer, { autotrigger = true })
    vim.lsp.codelens.enable(true, { bufnr = buffer })
    vim.lsp.inlay_hint.enable(true, { bufnr = buffer })

    vim.api.nvim_buf_create_user_command(buffer, "PlaybookRoute", function(typed)
      local request = { uri = vim.uri_from_bufnr(buffer), task = typed.args }
      client:exec_cmd({ command = "playbook.route", arguments = { request } }, { bufnr = buffer }, function(failure, route)
        if failure then
          return vim.notify(failure.message, vim.log.levels.ERROR)
        end
        local rows = vim.tbl_map(function(entry)
          local text = ("%s  %.2f  %s"):format(entry.name, entry.score, table.concat(entry.words, ", "))
          return { filename = vim.uri_to_fname(entry.uri), lnum = entry.line, text = text }
        end, route.ranking)
        vim.fn.setqflist({}, " ", { title = route.task, items = rows })
        vim.cmd.copen()
      end)
    end, { nargs = "+", desc = "Which activity gets this request?" })
  end,
})

vim.lsp.enable("playbook")
