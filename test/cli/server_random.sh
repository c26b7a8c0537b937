python3 -B "$PROJECT/test/server/random_session.py" 1 24
