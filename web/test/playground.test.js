// The playground in Chromium. The parts share one browser, since it takes seconds to start.
// The first needs a first visit, and the last leaves the window narrow.
import "./playground/editing.js";
import "./playground/steps_tab.js";
import "./playground/run_tab.js";
import "./playground/check_tab.js";
import "./playground/limits.js";
import "./playground/links.js";
import "./playground/keeping.js";
import "./playground/files.js";
import "./playground/folder.js";
import "./playground/accessibility.js";
