-- Finds the `nerode` program, or builds it from the checkout that holds this plugin.

local notify = require("nerode.notify")

local M = {}

--- Cargo takes less than this when there is nothing to build.
local QUIET_BUILD_MS = 1500

local checkout =
  vim.fn.fnamemodify(vim.uv.fs_realpath(debug.getinfo(1, "S").source:sub(2)) or "", ":h:h:h:h:h")
local target = vim.fs.joinpath(checkout, "target")
local built = vim.fs.joinpath(target, "release", vim.fn.has("win32") == 1 and "nerode.exe" or "nerode")

local up_to_date = false
---@type fun()[]
local waiting = {}

---@return string?
local function configured()
  local path = vim.tbl_get(vim.lsp.config.nerode, "settings", "nerode", "server", "path")
  return path and path ~= "" and vim.fs.normalize(path) or nil
end

---@return string
function M.program()
  return configured() or (vim.fn.executable("nerode") == 1 and "nerode" or built)
end

---@return boolean
function M.can_build()
  return M.program() == built
    and vim.fn.executable("cargo") == 1
    and vim.uv.fs_stat(vim.fs.joinpath(checkout, "server", "Cargo.toml")) ~= nil
end

--- What to do about a program that cannot be run.
---@return string
function M.advice()
  local path = configured()
  if path then
    return ("cannot run %s. Correct or remove the setting server.path (:help nerode-server)."):format(path)
  end
  return "no server found. Install Rust so that the plugin can build one, or put `nerode` on PATH (:help nerode-server)."
end

---@param callback fun()
local function build(callback)
  table.insert(waiting, callback)
  if #waiting > 1 then
    return
  end
  local announced = false
  local announcement = vim.defer_fn(function()
    announced = true
    notify.info("building the server. It starts by itself in a few minutes.")
  end, QUIET_BUILD_MS)

  local command =
    { "cargo", "build", "--quiet", "--release", "--locked", "--package=nerode", "--target-dir", target }
  vim.system(
    command,
    { cwd = checkout, text = true },
    vim.schedule_wrap(function(result)
      local callbacks = waiting
      waiting = {}
      if not announcement:is_closing() then
        announcement:close()
      end
      if result.code ~= 0 then
        notify.error("the server did not build. Mend this, then run :Nerode restart\n" .. result.stderr)
        return
      end
      up_to_date = true
      if announced then
        notify.info("the server is built.")
      end
      for _, ready in ipairs(callbacks) do
        ready()
      end
    end)
  )
end

--- Calls back once there is a program to start, or says why there is none.
---@param callback fun()
function M.when_ready(callback)
  if vim.lsp.config.nerode.cmd ~= M.start then
    callback()
  elseif M.can_build() and not up_to_date then
    build(callback)
  elseif vim.fn.executable(M.program()) == 1 then
    callback()
  else
    vim.schedule(function()
      notify.error(M.advice())
    end)
  end
end

---@param dispatchers vim.lsp.rpc.Dispatchers
---@return vim.lsp.rpc.PublicClient
function M.start(dispatchers)
  return vim.lsp.rpc.start({ M.program(), "lsp" }, dispatchers)
end

---@param code integer
---@param signal integer
function M.report_exit(code, signal)
  -- A server that is stopped by force gets SIGTERM, or loses its input and exits with 1.
  if code > 1 or (signal ~= 0 and signal ~= vim.uv.constants.SIGTERM) then
    notify.error("the server crashed. Run :Nerode restart. The log is " .. vim.lsp.log.get_filename())
  end
end

return M
