add_test(NAME unchecked COMMAND ${SENDER} start=k read=0 finish)
