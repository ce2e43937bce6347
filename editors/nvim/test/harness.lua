-- What the cases share. Assert only outside callbacks: Neovim swallows errors inside them.
local T = {}

local PATIENCE_MS = tonumber(vim.env.PATIENCE_MS) or 60000

T.server = vim.fs.abspath(vim.env.NERODE or "target/debug/nerode")
T.messages = {}
T.opened = {}

function T.wait(what, condition, patience)
  local found
  vim.wait(patience or PATIENCE_MS, function()
    found = condition()
    return found and true or false
  end, 10)
  return found or error("timed out waiting for " .. what .. "\nmessages: " .. vim.inspect(T.messages), 2)
end

function T.equal(actual, expected)
  if not vim.deep_equal(actual, expected) then
    error(("expected %s, got %s"):format(vim.inspect(expected), vim.inspect(actual)), 2)
  end
end

function T.has(text, part)
  return text:find(part, 1, true) ~= nil
end

function T.contains(text, part)
  if not T.has(text, part) then
    error(("expected %q in:\n%s"):format(part, text), 2)
  end
end

function T.text(buffer)
  return table.concat(vim.api.nvim_buf_get_lines(buffer or 0, 0, -1, false), "\n")
end

function T.read(path)
  return table.concat(vim.fn.readfile(path, "b"), "\n")
end

--- Opens a copy of client.nerode, or a file with the given lines.
function T.edit(lines)
  local path = vim.fn.tempname() .. " spec.nerode"
  vim.fn.writefile(lines or vim.fn.readfile("editors/testdata/client.nerode"), path)
  vim.cmd.edit(vim.fn.fnameescape(path))
  return vim.api.nvim_get_current_buf()
end

function T.client()
  return T.wait("the server", function()
    return vim.lsp.get_clients({ name = "nerode", bufnr = 0 })[1]
  end)
end

--- As `edit`, once the server is attached.
function T.open(lines)
  local buffer = T.edit(lines)
  T.client()
  return buffer
end

function T.go_to(text)
  vim.fn.cursor(1, 1)
  assert(vim.fn.search("\\C\\V" .. text, "c") > 0, "the buffer has no " .. text)
end

function T.replace(old, new)
  T.go_to(old)
  local row, column = unpack(vim.api.nvim_win_get_cursor(0))
  vim.api.nvim_buf_set_text(0, row - 1, column, row - 1, column + #old, vim.split(new, "\n"))
end

function T.diagnostic(part)
  return T.wait("a diagnostic with " .. part, function()
    return vim.iter(vim.diagnostic.get(0)):find(function(diagnostic)
      return T.has(diagnostic.message, part)
    end)
  end)
end

function T.message(part)
  return T.wait("a message with " .. part, function()
    return vim.iter(T.messages):find(function(message)
      return T.has(message, part)
    end)
  end)
end

--- The buffer in the window whose name ends with `title`, once it holds `part`.
function T.split(title, part)
  return T.wait(("%s with %s"):format(title, part), function()
    return vim.iter(vim.fn.tabpagebuflist()):find(function(buffer)
      return vim.endswith(vim.api.nvim_buf_get_name(buffer), title) and T.has(T.text(buffer), part)
    end)
  end)
end

function T.code_action(pattern)
  vim.lsp.buf.code_action({
    apply = true,
    filter = function(action)
      return action.title:find(pattern) ~= nil
    end,
  })
end

function T.use_server(path)
  for _, client in ipairs(vim.lsp.get_clients()) do
    client:stop()
  end
  T.wait("the server to stop", function()
    return #vim.lsp.get_clients() == 0
  end)
  vim.lsp.config("nerode", { settings = { nerode = { server = { path = path } } } })
end

return T
