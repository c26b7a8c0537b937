/* libc-format: a constant format of the printf or scanf family against the call's arguments. What
 * is not standard C, such as `%1$d` or a library's own conversion, ends the comparison. */
#include "verify/lint/behaviour/judge.h"

#include <sys/param.h>

enum { INT_BITS = 32, LONG_LONG_BITS = 64, FLOAT_BYTES = 4, DOUBLE_BYTES = 8 };

typedef enum { WANT_NOTHING, WANT_INTEGER, WANT_DOUBLE, WANT_LONG_DOUBLE, WANT_POINTER } Want;

typedef struct {
    Text text; /* from its `%` on */
    Want want;
    unsigned bits;       /* of an integer */
    unsigned stars;      /* ints that come before its own argument */
    uint64_t written;    /* for scanf: the bytes that it stores, or 0 if that is not known */
    bool reads_a_string; /* up to the zero */
} Conversion;

/* The first disagreement of a call with one format. */
typedef struct {
    enum { FAULT_NONE, FAULT_MISSING, FAULT_TYPE, FAULT_ROOM } kind;
    uint32_t operand;
    Conversion conversion;
} Fault;

typedef struct {
    Judge *judge;
    const Inst *call;
    bool scans;
    uint32_t first_operand; /* after the format */
    unsigned pointer_bits, long_bits;
} Formatting;

static bool is_for_windows(const Module *m) {
    Text triple = string_get(m, m->triple);
    return text_contains(triple, "windows") || text_contains(triple, "mingw");
}

static bool take_any(Text *rest, const char *letters) {
    bool is_there = rest->size && rest->bytes[0] && strchr(letters, rest->bytes[0]);
    *rest = text_drop(*rest, is_there);
    return is_there;
}

static bool take_all(Text *rest, const char *letters) {
    bool has_any = false;
    while (take_any(rest, letters))
        has_any = true;
    return has_any;
}

/* A width or precision. Returns how many arguments it takes. */
static unsigned take_amount(Text *rest) {
    take_all(rest, "0123456789");
    return take_any(rest, "*");
}

/* The bits of the integer that a length modifier names, or 0 if there is none. */
static unsigned take_length(const Formatting *formatting, Text *rest) {
    if (text_consume(rest, "hh"))
        return CHAR_BIT;
    if (text_consume(rest, "h"))
        return 2 * CHAR_BIT;
    if (text_consume(rest, "ll") || take_any(rest, "Ljq"))
        return LONG_LONG_BITS;
    if (take_any(rest, "zt"))
        return formatting->pointer_bits;
    return text_consume(rest, "l") ? formatting->long_bits : 0;
}

#define INTEGER_LETTERS "diouxX"
#define FLOAT_LETTERS "aAeEfFgG"

/* Both take what follows a `%`, and return false if it is no conversion that they know. */

static bool take_print(const Formatting *formatting, Text *rest, Conversion *conversion) {
    take_all(rest, "-+ #0'");
    conversion->stars = take_amount(rest);
    bool has_precision = take_any(rest, ".");
    if (has_precision)
        conversion->stars += take_amount(rest);
    bool is_long_double = text_starts_with(*rest, "L") || text_starts_with(*rest, "ll");
    unsigned bits = take_length(formatting, rest);
    conversion->reads_a_string = !has_precision && !bits && text_starts_with(*rest, "s");
    conversion->bits = text_starts_with(*rest, "c") ? INT_BITS : MAX(bits, INT_BITS);
    if (take_any(rest, INTEGER_LETTERS "c"))
        conversion->want = WANT_INTEGER;
    else if (take_any(rest, FLOAT_LETTERS))
        conversion->want = is_long_double ? WANT_LONG_DOUBLE : WANT_DOUBLE;
    else if (take_any(rest, "spn"))
        conversion->want = WANT_POINTER;
    else
        return take_any(rest, "%m");
    return true;
}

/* A `]` that comes first is a member of the set. */
static bool take_set(Text *rest) {
    take_any(rest, "^");
    take_any(rest, "]");
    text_split(rest, ']');
    return rest->bytes;
}

static bool take_scan(const Formatting *formatting, Text *rest, Conversion *conversion) {
    if (take_any(rest, "%"))
        return true;
    conversion->want = take_any(rest, "*") ? WANT_NOTHING : WANT_POINTER;
    take_all(rest, "0123456789");
    unsigned bits = take_length(formatting, rest);
    if (take_any(rest, INTEGER_LETTERS "n"))
        conversion->written = (bits ? bits : INT_BITS) / CHAR_BIT;
    else if (take_any(rest, FLOAT_LETTERS))
        conversion->written = bits ? DOUBLE_BYTES : FLOAT_BYTES;
    else
        return take_any(rest, "scp") || (take_any(rest, "[") && take_set(rest));
    return true;
}

/* Returns false at the end of the format, or of what can be understood. */
static bool next_conversion(const Formatting *formatting, Text *rest, Conversion *conversion) {
    text_split(rest, '%');
    if (!rest->bytes)
        return false;
    *conversion = (Conversion){.text = {rest->bytes - 1, 0}};
    if (!(formatting->scans ? take_scan : take_print)(formatting, rest, conversion))
        return false;
    conversion->text.size = (size_t)(rest->bytes - conversion->text.bytes);
    return true;
}

/* Aggregates and vectors are how some ABIs pass other types, so only scalars are judged. */
static bool type_fits(const Module *m, TypeId type, Want want, unsigned bits) {
    if (!type_is_integer(m, type) && !type_is_float(type) && !type_is_pointer(m, type))
        return true;
    switch (want) {
    case WANT_INTEGER:
        return type_is_integer(m, type) && type_get(m, type)->count == bits;
    case WANT_DOUBLE:
        return type.id == TYPE_DOUBLE;
    case WANT_LONG_DOUBLE: /* whose form differs from target to target */
        return type.id == TYPE_DOUBLE ? !target_is(m, "x86_64") || is_for_windows(m)
                                      : type.id != TYPE_FLOAT && type.id != ID_I32;
    default:
        return type_is_pointer(m, type);
    }
}

static bool lacks_room(Judge *judge, Fact pointer, const void *context) {
    return overruns_object(judge, pointer, ((const Conversion *)context)->written);
}

static Fault check_argument(const Formatting *formatting, uint32_t operand, Conversion conversion) {
    Judge *judge = formatting->judge;
    const Inst *call = formatting->call;
    Fault fault = {FAULT_NONE, operand, conversion};
    if (operand > inst_call(judge->m, call)->argument_count)
        fault.kind = FAULT_MISSING;
    else if (!type_fits(judge->m, operand_type(judge->m, call, operand), conversion.want,
                        conversion.bits))
        fault.kind = FAULT_TYPE;
    else if (all_options(judge, trace_operand(&judge->trace, call, operand), lacks_room,
                         &conversion))
        fault.kind = FAULT_ROOM;
    return fault;
}

/* Up to its zero. It is empty if it is unknown, or so long that reading it for each call would cost
 * more than the file's size. */
static Text format_text(const Judge *judge, Fact pointer) {
    enum { MOST_BYTES = 2048 };
    Text bytes = trace_constant_bytes(&judge->trace, pointer);
    const char *zero = bytes.size ? memchr(bytes.bytes, 0, MIN(bytes.size, MOST_BYTES)) : NULL;
    return zero ? (Text){bytes.bytes, (size_t)(zero - bytes.bytes)} : TEXT("");
}

/* With `judges_strings`, it also hands the arguments of `%s` to libc-string. */
static Fault find_fault(const Formatting *formatting, Fact format, bool judges_strings) {
    Judge *judge = formatting->judge;
    Text rest = format_text(judge, format);
    uint32_t operand = formatting->first_operand;
    Fault fault = {0};
    for (Conversion conversion; !fault.kind && next_conversion(formatting, &rest, &conversion);) {
        Conversion star = {.text = conversion.text, .want = WANT_INTEGER, .bits = INT_BITS};
        for (unsigned i = 0; i < conversion.stars && !fault.kind; i++)
            fault = check_argument(formatting, operand++, star);
        if (fault.kind || conversion.want == WANT_NOTHING)
            continue;
        fault = check_argument(formatting, operand++, conversion);
        if (judges_strings && !fault.kind && conversion.reads_a_string)
            judge_string(
                judge, formatting->call,
                &(Demand){.fact = trace_operand(&judge->trace, formatting->call, fault.operand),
                          .origin = inst_value(judge->m, formatting->call),
                          .operand = fault.operand});
    }
    return fault;
}

static bool has_fault(Judge *judge, Fact format, const void *context) {
    (void)judge;
    return find_fault(context, format, false).kind;
}

static const char *show_wanted(Conversion conversion) {
    static const char *const names[] = {
        [WANT_DOUBLE] = "double", [WANT_LONG_DOUBLE] = "a long double", [WANT_POINTER] = "ptr"};
    if (conversion.want == WANT_INTEGER)
        return conversion.bits == INT_BITS ? "i32" : "i64";
    return names[conversion.want];
}

static Diagnostic *report_type(Judge *judge, const Inst *call, Fault fault, const char *spelling) {
    const Module *m = judge->m;
    TypeId type = operand_type(m, call, fault.operand);
    Diagnostic *finding = judge_operand(
        judge, call, fault.operand, RULE_LIBC_FORMAT, "this argument is %s, but '%s' takes %s",
        show_type(judge->v, type), spelling, show_wanted(fault.conversion));
    if (type.id == TYPE_FLOAT && fault.conversion.want == WANT_DOUBLE)
        return diagnostic_help(finding, "widen it with fpext, as C does for a variable argument");
    if (type_is_integer(m, type) && fault.conversion.want == WANT_INTEGER &&
        type_get(m, type)->count < fault.conversion.bits)
        return diagnostic_help(finding, "widen it with sext or zext");
    return diagnostic_help(finding, "convert the argument, or change the conversion");
}

static Diagnostic *report_fault(const Formatting *formatting, Fault fault) {
    Judge *judge = formatting->judge;
    const Inst *call = formatting->call;
    const char *spelling = show_text(judge->v, fault.conversion.text);
    if (fault.kind == FAULT_TYPE)
        return report_type(judge, call, fault, spelling);
    if (fault.kind == FAULT_MISSING)
        return diagnostic_help(
            judge_operand(judge, call, formatting->first_operand - 1, RULE_LIBC_FORMAT,
                          "the call has no argument for '%s' in this format", spelling),
            "pass one, or write %%%% for a percent sign");
    Value object = first_option(judge, trace_operand(&judge->trace, call, fault.operand)).base;
    Diagnostic *finding =
        judge_operand(judge, call, fault.operand, RULE_LIBC_FORMAT,
                      "'%s' stores %" PRIu64 " bytes, more than %s has room for", spelling,
                      fault.conversion.written, show_value(judge->v, object));
    return diagnostic_help(note_object(judge, finding, object),
                           "change the conversion to suit the variable's type");
}

/* The printf of a graphics processor takes floats and vectors, and a small one has a 16-bit int. */
static bool has_usual_library(const Module *m) {
    static const char *const others[] = {"spir", "nvptx", "amdgcn", "r600", "avr", "msp430"};
    for (size_t i = 0; i < COUNT_OF(others); i++)
        if (target_is(m, others[i]))
            return false;
    return !named_metadata_find(m, TEXT("opencl.ocl.version"));
}

void judge_format(Judge *judge, const Inst *call, const LibraryFunction *library) {
    const Module *m = judge->m;
    uint32_t operand = (uint32_t)strlen(library->parameters);
    unsigned pointer_bits = data_layout_pointer(&m->layout, 0)->bits;
    if (operand_type(m, call, operand).id != ID_PTR || !has_usual_library(m) ||
        (pointer_bits != INT_BITS && pointer_bits != LONG_LONG_BITS))
        return;
    Formatting formatting = {
        judge,       call,         library->role == LIBRARY_SCAN,
        operand + 1, pointer_bits, is_for_windows(m) ? INT_BITS : pointer_bits};
    Fact format = trace_operand(&judge->trace, call, operand);
    Fault fault = find_fault(&formatting, first_option(judge, format), format.kind != FACT_CHOICE);
    if (!fault.kind || !all_options(judge, format, has_fault, &formatting))
        return;
    diagnostic_note(report_fault(&formatting, fault),
                    value_loc(m, first_option(judge, format).base), "the format is here");
}
