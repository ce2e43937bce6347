-- Draws with Graphviz into a temporary file, opens that in the system's viewer, and redraws it on edits.

local notify = require("nerode.notify")
local split = require("nerode.split")
local subjects = require("nerode.subject")

local VIEWS = { "minimal", "written" }
--- Successive multiples of this angle stay far apart on the colour wheel.
local GOLDEN_ANGLE = 137.5
local LAYOUT_TIMEOUT_MS = 20000

--- Colours equivalent states alike, and the path of a word.
---@param diagram table
---@return string
local function style(diagram)
  local rules = {}
  for _, state in ipairs(diagram.picture.states) do
    if state.group then
      table.insert(
        rules,
        ("#%s ellipse { fill: hsl(%d, 75%%, 82%%) }"):format(state.id, state.group * GOLDEN_ANGLE % 360)
      )
    end
  end
  for _, step in ipairs(diagram.run and diagram.run.steps or {}) do
    for _, id in ipairs(vim.list_extend(step.states, step.edges)) do
      table.insert(rules, ("#%s > :not(text) { stroke: #005fb8; stroke-width: 2 }"):format(id))
    end
  end
  return ("<style>%s</style>\n"):format(table.concat(rules, "\n"))
end

---@param diagram table
---@param path string
---@param on_done fun(failure: string?)
---@return vim.SystemObj
local function draw(diagram, path, on_done)
  local options = { stdin = diagram.picture.dot, text = true, timeout = LAYOUT_TIMEOUT_MS }
  return vim.system(
    { "dot", "-Tsvg" },
    options,
    vim.schedule_wrap(function(result)
      if result.code ~= 0 or result.signal ~= 0 then
        return on_done(result.stderr ~= "" and result.stderr or "the layout takes too long.")
      end
      local svg = result.stdout:gsub("</svg>", function(closing)
        return style(diagram) .. closing
      end)
      -- A viewer that watches the file must never see half of it.
      vim.fn.writefile(vim.split(svg, "\n"), path .. ".new", "b")
      vim.uv.fs_rename(path .. ".new", path)
      on_done()
    end)
  )
end

---@param subject nerode.Subject
---@param params table
---@param path string
local function redraw_on_edits(subject, params, path)
  local function ignore() end
  subjects.follow(subject.buffer, "diagram", function()
    ---@type vim.SystemObj?
    local layout
    local cancel = subjects.request(subject, "nerode/diagram", params, function(diagram)
      layout = diagram.picture and draw(diagram, path, ignore)
    end, ignore)
    return function()
      cancel()
      if layout and not layout:is_closing() then
        layout:kill("sigterm")
      end
    end
  end)
end

---@type nerode.Command
return {
  lsp_command = "nerode.showDiagram",

  run = function(subject, arguments)
    local params = { view = arguments[1] or "minimal" }
    if not vim.list_contains(VIEWS, params.view) then
      return notify.error("a diagram is either minimal or written.")
    end
    subjects.request(subject, "nerode/diagram", params, function(diagram)
      local named = subjects.named(subject, diagram.name)
      if not diagram.picture or vim.fn.executable("dot") == 0 then
        notify.warn(
          (diagram.tooLarge or "drawing needs Graphviz, which is not installed.") .. " Here is the table."
        )
        return split.live(named, split.exported("table", "text"))
      end
      local path = vim.fn.tempname() .. "-" .. diagram.name .. ".svg"
      draw(diagram, path, function(failure)
        if failure then
          return notify.error("Graphviz failed: " .. failure)
        end
        vim.ui.open(path)
        notify.info(("drew %s in %s"):format(diagram.name, path))
        redraw_on_edits(named, vim.tbl_extend("force", params, { word = diagram.witness }), path)
      end)
    end)
  end,

  complete = function()
    return VIEWS
  end,
}
