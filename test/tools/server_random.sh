python3 -B "$PROJECT/test/tools/server/random_session.py" 1 24
