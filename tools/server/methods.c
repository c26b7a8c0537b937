/* The table of requests, and what client and server tell each other at the start. */
#include "tools/server/methods.h"

#include "tools/server/features/features.h"

static const Method methods[] = {
    {"textDocument/codeAction", ABOUT_RANGE, answer_code_action},
};

const Method *method_find(const json_t *name) {
    for (size_t i = 0; i < COUNT_OF(methods); i++)
        if (json_is_word(name, methods[i].name))
            return &methods[i];
    return NULL;
}

static bool lists(const json_t *array, const char *word) {
    for (size_t i = 0; i < json_array_size(array); i++)
        if (json_is_word(json_array_get(array, i), word))
            return true;
    return false;
}

Client client_read(const json_t *capabilities) {
    const json_t *of_text = json_object_get(capabilities, "textDocument");
    return (Client){
        .counts_bytes = lists(json_at(capabilities, "general.positionEncodings"), "utf-8"),
        .reads_markdown = lists(json_at(of_text, "hover.contentFormat"), "markdown"),
        .nests_symbols =
            json_is_true(json_at(of_text, "documentSymbol.hierarchicalDocumentSymbolSupport")),
        .takes_versioned_edits =
            json_is_true(json_at(capabilities, "workspace.workspaceEdit.documentChanges"))};
}

json_t *server_describe(const Client *client) {
    enum { SYNC_INCREMENTAL = 2 };
    json_t *offers =
        json_pack("{ss}", "positionEncoding", client->counts_bytes ? "utf-8" : "utf-16");
    json_object_set_new(
        offers, "textDocumentSync",
        json_pack("{sbsisb}", "openClose", true, "change", SYNC_INCREMENTAL, "save", true));
    json_object_set_new(offers, "codeActionProvider",
                        json_pack("{s[s]}", "codeActionKinds", "quickfix"));
    return json_pack("{sos{ssss}}", "capabilities", offers, "serverInfo", "name", "llvet",
                     "version", LLVET_VERSION);
}
