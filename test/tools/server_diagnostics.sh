python3 -B "$PROJECT/test/tools/server/diagnostics.py" 2>"$work/.err"
