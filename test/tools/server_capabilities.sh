python3 -B "$PROJECT/test/tools/server/capabilities.py" 2>"$work/.err"
