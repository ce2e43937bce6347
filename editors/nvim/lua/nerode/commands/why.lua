local notify = require("nerode.notify")
local subjects = require("nerode.subject")

---@param subject nerode.Subject
---@param other string?
local function answer(subject, other)
  if other then
    subjects.request(subject, "nerode/stateDifference", { other = other }, notify.info)
  end
end

---@type nerode.Command
return {
  lsp_command = "nerode.whyDifferent",
  run = function(subject, arguments)
    if #arguments > 0 then
      return answer(subject, table.concat(arguments, " "))
    end
    subjects.request(subject, "nerode/otherStates", {}, function(choices)
      local prompt = ("Why is %s different from"):format(choices.state)
      vim.ui.select(choices.others, { prompt = prompt }, function(other)
        answer(subject, other)
      end)
    end)
  end,
}
