# One test, so that it shares the cores with the others.
if(TARGET python_package)
    add_test(NAME python COMMAND make test-python WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
    set_tests_properties(python PROPERTIES COST 120) # seconds; the longest start first
endif()
