/* Writes the log of --format=sarif. */
#include "tools/cli/paths.h"
#include "tools/report/formats.h"

#include "ir/system/system.h"
#include "tools/report/columns.h"
#include "tools/report/presenter.h"
#include "tools/report/terminal.h"

#include <ctype.h>
#include <md5.h>

/* In a message, single braces would be placeholders, and square brackets would make links. A
 * backslash before a bracket is escaped too, or it would cancel the bracket's escape. */
static json_t *sarif_message(const char *message) {
    Buffer text = {0};
    for (size_t backslashes = 0; *message; message++) {
        if (*message == '[' || *message == ']')
            buffer_repeat(&text, '\\', backslashes + 1);
        if (*message == '{' || *message == '}')
            buffer_add_char(&text, *message);
        buffer_add_char(&text, *message);
        backslashes = *message == '\\' ? backslashes + 1 : 0;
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
    size_t root = system_root_size(path);
    if (path_is_absolute(path))
        buffer_add(&uri, !root ? "file://" : *path == '/' ? "file:" : "file:///");
    if (root && *path != '/') { /* a drive keeps its colon */
        buffer_add_text(&uri, (Text){path, root});
        path += root;
    }
    while (path[0] == '.' && path[1] == '/' && path[2] != '/')
        path += strlen("./");
    for (const unsigned char *at = (const unsigned char *)path; *at; at++)
        buffer_format(&uri, isalnum(*at) || strchr("/-._~", *at) ? "%c" : "%%%02X", *at);
    json_t *artifact = json_pack("{ss}", "uri", buffer_string(&uri));
    buffer_free(&uri);
    return artifact;
}

/* To SARIF, a byte-order mark is no part of the text. */
static Loc text_start(const Source *source) {
    return text_starts_with(source_whole(source), UTF8_BYTE_ORDER_MARK)
               ? strlen(UTF8_BYTE_ORDER_MARK)
               : 0;
}

/* SARIF counts columns in characters. */
static json_int_t sarif_column(Presenter *presenter, Loc loc) {
    Loc start = loc - (presenter_position(presenter, loc).column - 1);
    if (!start)
        start = MIN(loc, text_start(presenter->source));
    return 1 + (json_int_t)columns_before(&presenter->columns, presenter->source->bytes, start, loc,
                                          count_characters);
}

static json_t *sarif_location(Presenter *presenter, SourceRange at) {
    json_int_t start = sarif_column(presenter, at.loc),
               end = sarif_column(presenter, at.loc + presenter_extent(presenter, at));
    json_t *region =
        json_pack("{sIsIsI}", "startLine", (json_int_t)presenter_line_number(presenter, at.loc),
                  "startColumn", start, "endColumn", end);
    return json_pack("{s{soso}}", "physicalLocation", "artifactLocation",
                     sarif_artifact(presenter->source->name), "region", region);
}

/* A byte-order mark has no column, so its removal is given in bytes. */
static json_t *sarif_replacement(Presenter *presenter, const TextEdit *edit) {
    SourceRange at = edit->at;
    if (at.loc < text_start(presenter->source) && !*edit->text)
        return json_pack("{s{sIsI}}", "deletedRegion", "byteOffset", (json_int_t)at.loc,
                         "byteLength", (json_int_t)(at.end - at.loc));
    json_int_t start = sarif_column(presenter, at.loc), end = sarif_column(presenter, at.end);
    json_t *region =
        json_pack("{sIsIsIsI}", "startLine", (json_int_t)presenter_line_number(presenter, at.loc),
                  "startColumn", start, "endLine",
                  (json_int_t)presenter_line_number(presenter, at.end), "endColumn", end);
    return json_pack("{sos{so}}", "deletedRegion", region, "insertedContent", "text",
                     json_from_text(text_of(edit->text)));
}

static json_t *sarif_fix(Presenter *presenter, const Fix *fix) {
    json_t *replacements = json_array();
    for (uint32_t i = 0; i < fix->edits.count; i++)
        json_array_append_new(replacements, sarif_replacement(presenter, &fix->edits.items[i]));
    return json_pack("{sos[{soso}]s{sb}}", "description", sarif_message(fix->title),
                     "artifactChanges", "artifactLocation", sarif_artifact(presenter->source->name),
                     "replacements", replacements, "properties", "guess", fix->is_guess);
}

/* A digest of what a baseline knows the diagnostic by, and its number among the equal ones. Of a
 * path from the root, which differs from one checkout to the next, only the last name counts. */
static json_t *sarif_fingerprint(Presenter *presenter, Text identity) {
    const char *name = presenter->source->name;
    Text path = text_of(path_is_absolute(name) ? path_last_name(name) : name);
    Buffer key = {0};
    text_consume(&path, "./");
    buffer_add_text(&key, path);
    buffer_add_char(&key, '\t');
    identity_add_key(&key, identity);
    char hex[MD5_DIGEST_STRING_LENGTH];
    uint64_t start;
    MD5Data((const uint8_t *)key.bytes, key.size, hex);
    memcpy(&start, hex, sizeof start);
    buffer_free(&key);
    return json_sprintf("%s:%u", hex, ++*map_at(&presenter->occurrences, start));
}

/* A consumer compares the latest version that two logs share. So a version never changes its value,
 * and v1, which lacks the subject, stays for the sake of stored results. */
static json_t *sarif_fingerprints(Presenter *presenter, const Diagnostic *diagnostic) {
    Buffer identity = {0};
    identity_add(&identity, &presenter->identifier, presenter->source, diagnostic);
    json_t *first = sarif_fingerprint(presenter, buffer_text(&identity));
    identity_add_subject(&identity, &presenter->identifier, presenter->source, diagnostic);
    json_t *second = sarif_fingerprint(presenter, buffer_text(&identity));
    buffer_free(&identity);
    return json_pack("{soso}", "llvetIdentity/v1", first, "llvetIdentity/v2", second);
}

static json_t *sarif_function(const char *symbol) {
    Buffer name = {0};
    demangle(&name, text_of(symbol));
    json_t *list = json_pack("[{sososs}]", "fullyQualifiedName", json_from_text(buffer_text(&name)),
                             "decoratedName", json_from_text(text_of(symbol)), "kind", "function");
    buffer_free(&name);
    return list;
}

static json_t *sarif_source(const ProgramOrigin *origin, uint32_t id) {
    json_t *region = json_pack("{sI}", "startLine", (json_int_t)origin->line);
    if (origin->column)
        json_object_set_new(region, "startColumn", json_integer(origin->column));
    return json_pack("{s{soso}sIso}", "physicalLocation", "artifactLocation",
                     sarif_artifact(origin->file), "region", region, "id", (json_int_t)id,
                     "message", sarif_message("the instruction was compiled from this line"));
}

json_t *sarif_result(Presenter *presenter, const Diagnostic *diagnostic) {
    json_t *related = json_array(), *fixes = json_array();
    for (uint32_t i = 0; i < diagnostic->notes.count; i++) {
        json_t *location = sarif_location(presenter, diagnostic->notes.items[i].at);
        json_object_set_new(location, "id", json_integer(i));
        json_object_set_new(location, "message", sarif_message(diagnostic->notes.items[i].message));
        json_array_append_new(related, location);
    }
    for (uint32_t i = 0; i < diagnostic->fixes.count; i++)
        json_array_append_new(fixes, sarif_fix(presenter, &diagnostic->fixes.items[i]));
    const ProgramOrigin *origin = &diagnostic->origin;
    json_t *location = sarif_location(presenter, diagnostic->at);
    if (origin->function)
        json_object_set_new(location, "logicalLocations", sarif_function(origin->function));
    if (origin->file)
        json_array_append_new(related, sarif_source(origin, diagnostic->notes.count));
    Buffer text = {0};
    buffer_add(&text, diagnostic->message);
    if (diagnostic->help)
        buffer_format(&text, "\nhelp: %s", diagnostic->help);
    return json_pack("{sssisssos[o]sososo}", "ruleId", rule_name(diagnostic->rule), "ruleIndex",
                     diagnostic->rule, "level", severity_name(diagnostic->severity), "message",
                     sarif_message_from(&text), "locations", location, "relatedLocations", related,
                     "partialFingerprints", sarif_fingerprints(presenter, diagnostic), "fixes",
                     fixes);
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
