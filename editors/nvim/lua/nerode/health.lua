local server = require("nerode.server")

local M = {}

local function check_server()
  local command = vim.lsp.config.nerode.cmd
  local program = type(command) == "table" and command[1] or server.program()
  if vim.fn.executable(program) == 1 then
    local version = vim.trim(vim.system({ program, "--version" }, { text = true }):wait(10000).stdout or "")
    if vim.startswith(version, "nerode ") then
      vim.health.ok(("%s at %s"):format(version, vim.fn.exepath(program)))
    else
      vim.health.error(program .. " is not the Nerode server", ":help nerode-server")
    end
  elseif server.can_build() then
    vim.health.info("The server is not built yet. Opening a .nerode file builds it.")
  else
    vim.health.error(server.advice())
  end
  vim.health.info(("Servers running: %d"):format(#vim.lsp.get_clients({ name = "nerode" })))
end

function M.check()
  vim.health.start("Nerode")
  if vim.fn.has("nvim-0.11") == 0 then
    vim.health.error("Neovim 0.11 or later is needed")
    return
  end
  check_server()
  if vim.fn.executable("dot") == 1 then
    vim.health.ok("Graphviz at " .. vim.fn.exepath("dot"))
  else
    vim.health.warn("Graphviz is not installed", "Install it for `:Nerode diagram` and `:Nerode export svg`.")
  end
  vim.health.info(
    "Highlighting: " .. (vim.treesitter.language.add("nerode") and "tree-sitter" or "the syntax file")
  )
end

return M
