python3 -B "$PROJECT/test/server/findings.py" 2>"$work/.err"
