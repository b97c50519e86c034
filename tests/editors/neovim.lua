-- Helpers for test_neovim.py. They act as a user does, and wait until the screen would show the result.

-- A scenario is a coroutine, so that Neovim's own loop runs while it waits, and takes typed keys.
function play(path)
  coroutine.wrap(function()
    local passed, failure = xpcall(assert(loadfile(path)), debug.traceback)
    io.stdout:write(passed and "passed" or failure .. "\nin the buffer:\n" .. text())
    vim.cmd("qall!")
  end)()
end

function eventually(condition)
  local scenario, deadline = coroutine.running(), os.time() + 60
  while not condition() do
    assert(os.time() < deadline, "gave up waiting")
    vim.defer_fn(function()
      coroutine.resume(scenario)
    end, 20)
    coroutine.yield()
  end
end

function text()
  return table.concat(vim.api.nvim_buf_get_lines(0, 0, -1, false), "\n")
end

function shows(wanted)
  return text():find(wanted, 1, true) ~= nil
end

function open(path, cursor_before)
  vim.cmd.edit(path)
  eventually(function()
    local client = vim.lsp.get_clients({ bufnr = 0, name = "playbook" })[1]
    return client and client.initialized
  end)
  assert(not cursor_before or vim.fn.search("\\V" .. cursor_before, "cw") > 0)
end

function diagnostic(code)
  local function find()
    return vim.iter(vim.diagnostic.get(0)):find(function(found)
      return found.code == code
    end)
  end
  eventually(find)
  return find()
end

function code_action(title)
  vim.lsp.buf.code_action({
    apply = true,
    filter = function(action)
      return action.title:find(title, 1, true) ~= nil
    end,
  })
end
