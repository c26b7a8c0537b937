python3 -B "$PROJECT/test/tools/server/protocol.py" 2>"$work/.err"
