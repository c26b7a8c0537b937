# Turns the intrinsic tables, sorted by name, into C. With part=ids it writes an enumerator for each
# name; with part=rows, one run of text and rows that hold offsets into it, so that nothing is
# relocated. Each text is stored once. Forms are many and their texts few, so a form holds small
# numbers, which index a list of offsets.
BEGIN { FS = "\t"; size = column_count = 0; NEVER = 255; DITTO = "="; column_number("") }
/^# The intrinsics of LLVM / { split($0, title, " "); last_release = title[8] + 0 }
/^#/ { next }

function offset(text) {
    if (!(text in offsets)) {
        offsets[text] = size
        texts[++text_count] = text
        size += length(text) + 1
    }
    return offsets[text]
}

function column_number(text) {
    if (!(text in column_numbers)) {
        column_numbers[text] = column_count
        columns[column_count++] = text
    }
    return column_numbers[text]
}

function release(column) {
    return column ~ /^[0-9]+$/ ? column : NEVER
}

{
    if ($1 != names[name_count]) {
        names[++name_count] = $1
        first_form[name_count] = form_count + 1
    }
    if ($4 != DITTO)
        signature = column_number($4)
    if ($5 != DITTO)
        attributes = column_number($5)
    forms[++form_count] = signature ", " attributes ", {" release($2) ", " release($3) "}"
}

function write_ids(    i, id) {
    print "enum {\n    INTRINSIC_NONE,"
    for (i = 1; i <= name_count; i++) {
        id = toupper(names[i])
        gsub(/[^A-Z0-9]/, "_", id)
        if (!seen[id]++)
            print "    INTRINSIC_" id " = " i ","
    }
    print "    INTRINSIC_COUNT = " name_count + 1 "\n};"
    print "enum { INTRINSIC_LAST_RELEASE = " last_release " };"
}

function write_rows(    i) {
    print "static const IntrinsicRow entries[] = {\n    {" offset("") ", 1},"
    for (i = 1; i <= name_count; i++)
        print "    {" offset(names[i]) ", " first_form[i] "},"
    print "    {" offset("") ", " form_count + 1 "},\n};"
    print "static const uint32_t column_offsets[] = {"
    for (i = 0; i < column_count; i++)
        print "    " offset(columns[i]) ","
    print "};\nstatic const Form forms[] = {\n    {0, 0, {1, 0}},"
    for (i = 1; i <= form_count; i++)
        print "    {" forms[i] "},"
    print "};\nstatic const char table_text[] ="
    for (i = 1; i <= text_count; i++)
        print "    \"" texts[i] "\\0\""
    print "    ;"
}

END {
    if (part == "ids")
        write_ids()
    else
        write_rows()
}
