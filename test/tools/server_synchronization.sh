python3 -B "$PROJECT/test/tools/server/synchronization.py" 2>"$work/.err"
