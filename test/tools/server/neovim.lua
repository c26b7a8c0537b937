-- Sets up Neovim 0.7 or later as docs/recipes.md says, and uses llvet through the editor's own commands.
local PATIENCE_MS = 30000

local function await(what, condition)
  assert(vim.wait(PATIENCE_MS, condition, 10), 'gave up waiting for ' .. what)
end

local function line(number)
  return vim.fn.getline(number)
end

local function move_to(number, word)
  vim.api.nvim_win_set_cursor(0, { number, line(number):find(word, 1, true) - 1 })
end

local function session()
  local recipes = table.concat(vim.fn.readfile('docs/recipes.md'), '\n')
  assert(loadstring(recipes:match('```lua\n(.-)```')))()
  local file = vim.fn.tempname() .. '.ll'
  vim.fn.writefile({
    'declare fastcc i32 @"dé😀"(i32)',
    'define i32 @f(i32 %0) {',
    '  %2 = call i32 @"dé😀"(i32 %0)',
    '  ret i32 %2',
    '}',
  }, file)
  vim.cmd('edit ' .. vim.fn.fnameescape(file))

  await('a diagnostic', function() return #vim.diagnostic.get(0) == 1 end)
  local found = vim.diagnostic.get(0)[1]
  assert(found.lnum == 2 and found.source == 'llvet', vim.inspect(found))

  vim.ui.select = function(actions, _, choose) choose(actions[1], 1) end
  move_to(3, 'call')
  vim.lsp.buf.code_action()
  await('the fix', function() return line(3) == '  %2 = call fastcc i32 @"dé😀"(i32 %0)' end)
  await('the diagnostic to go', function() return #vim.diagnostic.get(0) == 0 end)

  move_to(3, '%0')
  vim.lsp.buf.definition()
  await('the jump', function() return vim.deep_equal(vim.api.nvim_win_get_cursor(0), { 2, 18 }) end)

  vim.lsp.buf.rename('x')
  await('the rename', function() return line(2) == 'define i32 @f(i32 %x) {' end)
  assert(line(3) == '  %1 = call fastcc i32 @"dé😀"(i32 %x)' and line(4) == '  ret i32 %1', line(3))

  vim.cmd('silent write')
  local report = vim.fn.system({ 'llvet', 'check', '-Werror', file })
  assert(vim.v.shell_error == 0, report)
end

local has_passed, reason = pcall(session)
local version = vim.version()
io.stderr:write(('Neovim %d.%d: %s\n'):format(version.major, version.minor, has_passed and 'passed' or reason))
vim.cmd(has_passed and 'qall!' or 'cquit')
