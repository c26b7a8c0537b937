python3 -B "$PROJECT/test/server/features.py" 2>"$work/.err"
