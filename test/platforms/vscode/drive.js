// drive.js CHROMIUM ADDRESS FOLDER [SCREENSHOT]: opens a file in code-server, sees colours and a diagnostic, and applies its fix.
// The settings turn the server's semantic tokens off, so the colours are those of the grammar.
const assert = require("assert");
const fs = require("fs");
const { chromium } = require("playwright-core");

const [executablePath, address, folder, screenshot] = process.argv.slice(2);
const TEXT = `; Returns the next element.
define internal i32 @next(ptr noundef %list) {
entry:
  %slot = getelementptr inbounds i32, ptr %list, i64 1
  %value = load i32, ptr %slot, align 4
  %is_last = icmp eq ptr %slot, 0
  ret i32 %value
}
`;

async function drive(page) {
  const file = `${folder}/list.ll`;
  fs.writeFileSync(file, TEXT);
  page.setDefaultTimeout(120000); // against a hang
  await page.goto(`${address}/?${new URLSearchParams({ folder })}`);
  await page.locator(".explorer-item", { hasText: "list.ll" }).dblclick();
  const mark = page.locator(".monaco-editor .squiggly-error");
  await mark.waitFor({ state: "attached" });

  const token = (text) => page.locator(".view-line span span", { hasText: new RegExp(`^\\s*${text}\\s*$`) }).first();
  const colour = (text) => token(text).evaluate((span) => getComputedStyle(span).color);
  const colours = await Promise.all([";\\sReturns.*", "getelementptr", "inbounds", "i64", "@next", "%value", "4"].map(colour));
  assert.strictEqual(new Set(colours).size, colours.length, colours.join(" "));

  await token("%value").click();
  if (await page.locator(".part.sidebar").isVisible()) await page.keyboard.press("Control+B");
  await page.keyboard.press("F8");
  await page.locator(".marker-widget", { hasText: "llvet" }).waitFor();
  await page.mouse.move(0, 0);
  const fix = page.locator(".action-widget .monaco-list-row.focused", { hasText: "null" });
  // The editor drops a request for fixes that crosses its own.
  for (let tries = 0; !(await fix.isVisible()); tries++) {
    assert(tries < 12, "no fix is offered");
    await page.keyboard.press("Control+.");
    await fix.waitFor({ timeout: 5000 }).catch(() => {});
  }
  if (screenshot) await page.screenshot({ path: screenshot, clip: await page.locator(".part.editor").boundingBox() });
  await page.keyboard.press("Enter");
  await mark.waitFor({ state: "detached" });
  await page.locator(".tab.dirty").waitFor();
  await page.keyboard.press("Control+S");
  await page.locator(".tab.dirty").waitFor({ state: "detached" });
  assert.strictEqual(fs.readFileSync(file, "utf8"), TEXT.replace("%slot, 0", "%slot, null"));
}

(async () => {
  const browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
  const page = await browser.newPage({ viewport: { width: 760, height: 380 } });
  try {
    await drive(page);
  } catch (error) {
    if (screenshot) await page.screenshot({ path: screenshot });
    throw error;
  } finally {
    await browser.close();
  }
})();
