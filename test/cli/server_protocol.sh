python3 -B "$PROJECT/test/server/protocol.py" 2>"$work/.err"
