# Builds the project in shaders/. Structs on which C and Slang agree must build, and each kind of
# disagreement must stop the build with a message that names it.
cmake_minimum_required(VERSION 3.25)

execute_process(COMMAND_ERROR_IS_FATAL ANY OUTPUT_QUIET
    COMMAND ${CMAKE_COMMAND} --fresh -S ${CMAKE_CURRENT_LIST_DIR}/shaders -B ${BUILD}
        -G ${GENERATOR} -D CMAKE_MAKE_PROGRAM=${MAKE_PROGRAM} -D CMAKE_C_COMPILER=${C_COMPILER}
        "-DCMAKE_PREFIX_PATH=${PREFIX_PATH}")
execute_process(COMMAND_ERROR_IS_FATAL ANY
    COMMAND ${CMAKE_COMMAND} --build ${BUILD} --target agreeing)
execute_process(COMMAND_ERROR_IS_FATAL ANY COMMAND ${BUILD}/agreeing)

function(expect_refusal target message)
    execute_process(COMMAND ${CMAKE_COMMAND} --build ${BUILD} --target ${target}
        RESULT_VARIABLE status OUTPUT_VARIABLE log ERROR_VARIABLE log)
    if(status EQUAL 0 OR NOT log MATCHES "${message}")
        message(SEND_ERROR "${target} should have failed with \"${message}\":\n${log}")
    endif()
endfunction()

expect_refusal(wrong_offset "disagree on the offset of item.weight")
expect_refusal(wrong_member_size "disagree on the size of item.rows")
expect_refusal(wrong_tail "disagree on the stride of item")
expect_refusal(unshared "push constants are not a SHARED_STRUCT")
