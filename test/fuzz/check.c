/* Any bytes are checked, their diagnostics shown and their fixes applied, without a crash. */
#include "test/fuzz/input.h"
#include "tools/check/fixes.h"
#include "tools/report/formats.h"

static void show(const Source *source, const Diagnostics *diagnostics, Format format) {
    enum { MOST_SHOWN = 4 }; /* writing JSON would otherwise take most of the time */
    Buffer out = {0};
    Presenter presenter = presenter_start(source, format, false, &out);
    for (uint32_t i = 0; i < diagnostics->list.count && i < MOST_SHOWN; i++)
        present(&presenter, &diagnostics->list.items[i]);
    presenter_free(&presenter);
    buffer_free(&out);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Source source = source_from_text("fuzz.ll", (Text){(const char *)data, size});
    enum { RUNS_FOR_EACH_FRAGMENT = 7 };
    static Settings settings;
    if (!settings.jobs)
        settings = settings_make(NULL, NULL);
    settings.release = input_release_for(source_whole(&source));
    settings.has[OPTION_LIT] = size % 2;
    settings.has[OPTION_FRAGMENT] = size % RUNS_FOR_EACH_FRAGMENT == 0;
    Checker checker = {.settings = &settings, .threads = 1};
    Diagnostics diagnostics = {0};
    FixedText fixed;
    check_source(&checker, &source, &diagnostics);
    show(&source, &diagnostics, (Format)(size % (FORMAT_GITHUB + 1)));
    if (fixes_apply(&checker, &source, &diagnostics, &fixed))
        draft_free(&fixed);
    diagnostics_free(&diagnostics);
    source_free(&source);
    return INPUT_KEPT;
}
