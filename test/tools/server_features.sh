python3 -B "$PROJECT/test/tools/server/features.py" 2>"$work/.err"
