/* Writes the log of --format=sarif. */
#include "tools/report/formats/sarif.h"

#include "tools/report/explanations.h"
#include "tools/report/terminal.h"

#include <ctype.h>
#include <md5.h>

/* In a message, single braces would be placeholders. */
static json_t *sarif_message(const char *message) {
    Buffer text = {0};
    for (; *message; message++) {
        buffer_add_char(&text, *message);
        if (*message == '{' || *message == '}')
            buffer_add_char(&text, *message);
    }
    json_t *object = json_pack("{so}", "text", json_from_text(buffer_text(&text)));
    buffer_free(&text);
    return object;
}

/* The same, and frees the buffer. */
static json_t *sarif_message_from(Buffer *text) {
    json_t *object = sarif_message(buffer_string(text));
    buffer_free(text);
    return object;
}

static json_t *sarif_artifact(const char *path) {
    Buffer uri = {0};
    buffer_add(&uri, *path == '/' ? "file://" : "");
    while (path[0] == '.' && path[1] == '/' && path[2] != '/')
        path += strlen("./");
    for (const unsigned char *at = (const unsigned char *)path; *at; at++)
        buffer_format(&uri, isalnum(*at) || strchr("/-._~", *at) ? "%c" : "%%%02X", *at);
    json_t *artifact = json_pack("{ss}", "uri", buffer_string(&uri));
    buffer_free(&uri);
    return artifact;
}

/* SARIF counts columns in characters. Returns 0 where the line is too long for that to be quick. */
static json_int_t sarif_column(const Presenter *presenter, Loc loc) {
    enum { MOST_COUNTED = 1 << 16 };
    uint32_t before = presenter_position(presenter, loc).column - 1;
    if (before >= MOST_COUNTED)
        return 0;
    return 1 +
           (json_int_t)count_characters((Text){presenter->source->bytes + loc - before, before});
}

static json_t *sarif_location(const Presenter *presenter, Place at) {
    json_int_t start = sarif_column(presenter, at.loc),
               end = sarif_column(presenter, at.loc + presenter_extent(presenter, at));
    json_t *region =
        json_pack("{sI}", "startLine", (json_int_t)presenter_line_number(presenter, at.loc));
    if (start)
        json_object_set_new(region, "startColumn", json_integer(start));
    if (end)
        json_object_set_new(region, "endColumn", json_integer(end));
    return json_pack("{s{soso}}", "physicalLocation", "artifactLocation",
                     sarif_artifact(presenter->source->name), "region", region);
}

/* Returns NULL if the columns of an edit are not known. */
static json_t *sarif_fix(const Presenter *presenter, const Fix *fix) {
    json_t *replacements = json_array();
    for (uint32_t i = 0; i < fix->edits.count; i++) {
        const TextEdit *edit = &fix->edits.items[i];
        json_int_t start = sarif_column(presenter, edit->at.loc),
                   end = sarif_column(presenter, edit->at.end);
        if (!start || !end) {
            json_decref(replacements);
            return NULL;
        }
        json_t *region = json_pack(
            "{sIsIsIsI}", "startLine", (json_int_t)presenter_line_number(presenter, edit->at.loc),
            "startColumn", start, "endLine",
            (json_int_t)presenter_line_number(presenter, edit->at.end), "endColumn", end);
        json_array_append_new(replacements,
                              json_pack("{sos{so}}", "deletedRegion", region, "insertedContent",
                                        "text", json_from_text(text_of(edit->text))));
    }
    return json_pack("{sos[{soso}]s{sb}}", "description", sarif_message(fix->title),
                     "artifactChanges", "artifactLocation", sarif_artifact(presenter->source->name),
                     "replacements", replacements, "properties", "guess", fix->is_guess);
}

/* A digest of what a baseline knows the finding by, and its number among the equal ones. Of a path
 * from the root, which differs from one checkout to the next, only the last name counts. */
static json_t *sarif_fingerprint(Presenter *presenter, const Diagnostic *finding) {
    const char *name = presenter->source->name;
    Text path = text_of(*name == '/' ? basename(name) : name);
    Buffer identity = {0}, key = {0};
    text_consume(&path, "./");
    buffer_add_text(&key, path);
    buffer_add_char(&key, '\t');
    identity_add(&identity, &presenter->identifier, presenter->source, finding);
    identity_add_key(&key, buffer_text(&identity));
    char hex[MD5_DIGEST_STRING_LENGTH];
    uint64_t start;
    MD5Data((const uint8_t *)key.bytes, key.size, hex);
    memcpy(&start, hex, sizeof start);
    buffer_free(&identity);
    buffer_free(&key);
    return json_sprintf("%s:%u", hex, ++*map_at(&presenter->occurrences, start));
}

json_t *sarif_result(Presenter *presenter, const Diagnostic *finding) {
    json_t *related = json_array(), *fixes = json_array();
    for (uint32_t i = 0; i < finding->notes.count; i++) {
        json_t *location = sarif_location(presenter, finding->notes.items[i].at);
        json_object_set_new(location, "id", json_integer(i));
        json_object_set_new(location, "message", sarif_message(finding->notes.items[i].message));
        json_array_append_new(related, location);
    }
    for (uint32_t i = 0; i < finding->fixes.count; i++) {
        json_t *fix = sarif_fix(presenter, &finding->fixes.items[i]);
        if (fix)
            json_array_append_new(fixes, fix);
    }
    Buffer text = {0};
    buffer_add(&text, finding->message);
    if (finding->help)
        buffer_format(&text, "\nhelp: %s", finding->help);
    return json_pack("{sssisssos[o]sos{so}so}", "ruleId", rule_name(finding->rule), "ruleIndex",
                     finding->rule, "level", severity_name(finding->severity), "message",
                     sarif_message_from(&text), "locations", sarif_location(presenter, finding->at),
                     "relatedLocations", related, "partialFingerprints", "llvetIdentity/v1",
                     sarif_fingerprint(presenter, finding), "fixes", fixes);
}

static const char *consequence_of(Rule rule) {
    if (rule_severity(rule) == SEVERITY_ERROR)
        return "A file that breaks this rule fails the check.";
    if (rule_is_opt_in(rule))
        return "LLVM takes a file that breaks this rule. It is off unless -Wall or --select asks "
               "for it.";
    return "LLVM takes a file that breaks this rule, so it fails the check only under -Werror.";
}

static json_t *sarif_rule(Rule rule) {
    Buffer full = {0}, help = {0}, wrong = {0};
    buffer_format(&full, "%s %s", rule_summary(rule), consequence_of(rule));
    buffer_add_text(&help, buffer_text(&full));
    if (rule_example(rule, false, &wrong) && wrong.size) {
        buffer_format(&help, "\n\nWrong:\n\n%s\nRight:\n\n", buffer_string(&wrong));
        rule_example(rule, true, &help);
    }
    buffer_free(&wrong);
    json_t *configuration = json_pack("{ss}", "level", severity_name(rule_severity(rule)));
    if (rule_is_opt_in(rule))
        json_object_set_new(configuration, "enabled", json_false());
    return json_pack("{sssosososo}", "id", rule_name(rule), "shortDescription",
                     sarif_message(rule_summary(rule)), "fullDescription",
                     sarif_message_from(&full), "help", sarif_message_from(&help),
                     "defaultConfiguration", configuration);
}

void sarif_add_opening(Buffer *out) {
    json_t *rules = json_array();
    for (Rule rule = 0; rule < RULE_COUNT; rule++)
        json_array_append_new(rules, sarif_rule(rule));
    buffer_add(out, "{\"$schema\": \"https://json.schemastore.org/sarif-2.1.0.json\", "
                    "\"version\": \"2.1.0\", \"runs\": [{\"tool\": ");
    json_append(out,
                json_pack("{s{ssssssso}}", "driver", "name", "llvet", "version", LLVET_VERSION,
                          "semanticVersion", LLVET_VERSION, "rules", rules),
                0);
    buffer_add(out, ",\n\"columnKind\": \"unicodeCodePoints\", \"results\": [");
}

static json_t *sarif_notification(const Notice *notice) {
    json_t *notification =
        json_pack("{ssso}", "level", notice->kind == NOTICE_TROUBLE ? "error" : "warning",
                  "message", sarif_message(notice->message));
    if (notice->file)
        json_object_set_new(notification, "locations",
                            json_pack("[{s{so}}]", "physicalLocation", "artifactLocation",
                                      sarif_artifact(notice->file)));
    return notification;
}

void sarif_add_closing(Buffer *out, const Totals *total) {
    json_t *notifications = json_array();
    bool is_successful = true;
    for (uint32_t i = 0; i < total->notices.count; i++) {
        is_successful &= total->notices.items[i].kind != NOTICE_TROUBLE;
        json_array_append_new(notifications, sarif_notification(&total->notices.items[i]));
    }
    buffer_add(out, "\n], \"invocations\": ");
    json_append(out,
                json_pack("[{sbso}]", "executionSuccessful", is_successful,
                          "toolExecutionNotifications", notifications),
                0);
    buffer_add(out, "}]}\n");
}
