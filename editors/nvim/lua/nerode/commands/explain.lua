local split = require("nerode.split")

---@type nerode.Command
return {
  lsp_command = "nerode.explain",
  run = function(subject, arguments)
    local view = {
      suffix = "." .. (arguments[1] or "explain"),
      filetype = "nerode-explain",
      method = "nerode/explanation",
      params = { view = "text", algorithm = arguments[1] },
      field = "text",
    }
    split.live(subject, view)
  end,

  complete = function(arguments)
    return #arguments == 1 and { "angluin", "fast" } or {}
  end,
}
