# Script: writes the C file OUTPUT, which compiles only if C lays out each SHARED_STRUCT of the
# headers in SHARED as the disassembled SPIR-V module ASSEMBLY does.
#
# The layout comes from the module's Offset and ArrayStride decorations, because slangc's JSON
# reflection stops at pointers.
cmake_minimum_required(VERSION 3.25)

# Sets header_of_NAME for each shared struct.
macro(read_headers)
    file(GLOB headers RELATIVE ${SHARED} ${SHARED}/*.h)
    foreach(header IN LISTS headers)
        file(READ ${SHARED}/${header} text)
        string(REGEX MATCHALL "SHARED_STRUCT\\([A-Za-z0-9_]+\\)[ \t\r\n]*{" heads "${text}")
        foreach(head IN LISTS heads)
            string(REGEX MATCH "\\((.*)\\)" name "${head}")
            set(header_of_${CMAKE_MATCH_1} ${header})
        endforeach()
    endforeach()
endmacro()

# Sets variables named after the ids of the module: shared_ID, member_ID_N, offset_ID_N, stride_ID,
# opcode_ID with operands_ID, threads_ID, Binding_ID, DescriptorSet_ID and Location_ID.
macro(read_module)
    file(STRINGS ${ASSEMBLY} lines
        REGEX "^Op(Member)?(Name|Decorate) | LocalSize | = Op(Type|Constant |Variable )")
    foreach(line IN LISTS lines)
        string(REPLACE "%" "" line "${line}")
        if(line MATCHES "^OpName ([0-9]+) \"([A-Za-z0-9_]+)\"")
            set(id ${CMAKE_MATCH_1})
            # Slang appends the layout rule to the name of a struct that lives in memory.
            string(REGEX REPLACE "_(natural|scalar|std140|std430)$" "" name ${CMAKE_MATCH_2})
            if(DEFINED header_of_${name})
                set(shared_${id} ${name})
            endif()
        elseif(line MATCHES "^OpMemberName ([0-9]+) ([0-9]+) \"(.*)\"")
            set(member_${CMAKE_MATCH_1}_${CMAKE_MATCH_2} ${CMAKE_MATCH_3})
        elseif(line MATCHES "^OpMemberDecorate ([0-9]+) ([0-9]+) Offset ([0-9]+)")
            set(offset_${CMAKE_MATCH_1}_${CMAKE_MATCH_2} ${CMAKE_MATCH_3})
        elseif(line MATCHES "^OpDecorate ([0-9]+) ArrayStride ([0-9]+)")
            set(stride_${CMAKE_MATCH_1} ${CMAKE_MATCH_2})
        elseif(line MATCHES "^OpDecorate ([0-9]+) (Binding|DescriptorSet|Location) ([0-9]+)")
            set(${CMAKE_MATCH_2}_${CMAKE_MATCH_1} ${CMAKE_MATCH_3})
        elseif(line MATCHES "^OpExecutionMode ([0-9]+) LocalSize( .*)")
            set(threads_${CMAKE_MATCH_1} ${CMAKE_MATCH_2})
        elseif(line MATCHES "^([0-9]+) = Op([A-Za-z]+) ?(.*)")
            list(APPEND ids ${CMAKE_MATCH_1})
            set(opcode_${CMAKE_MATCH_1} ${CMAKE_MATCH_2})
            string(REPLACE " " ";" operands_${CMAKE_MATCH_1} "${CMAKE_MATCH_3}")
        endif()
    endforeach()
endmacro()

# Sets `size` to a C expression for the bytes that the shader gives to a type.
function(size_of id)
    list(GET operands_${id} 0 first)
    list(GET operands_${id} -1 last)
    if(opcode_${id} MATCHES "^Type(Int|Float)$")
        math(EXPR size "${first} / 8")
    elseif(opcode_${id} STREQUAL "TypePointer")
        set(size 8)
    elseif(opcode_${id} STREQUAL "TypeVector")
        size_of(${first})
        math(EXPR size "${size} * ${last}")
    elseif(opcode_${id} STREQUAL "TypeArray")
        list(GET operands_${last} -1 length)
        math(EXPR size "${stride_${id}} * ${length}")
    elseif(DEFINED shared_${id})
        set(size "sizeof(struct ${shared_${id}})") # which has assertions of its own
    elseif(opcode_${id} STREQUAL "TypeStruct" AND operands_${id} STREQUAL first)
        size_of(${first}) # Slang wraps each array in a struct
    else()
        message(FATAL_ERROR "${shader}: a SHARED_STRUCT holds an Op${opcode_${id}} that C lacks")
    endif()
    return(PROPAGATE size)
endfunction()

function(assert condition subject)
    list(APPEND assertions
        "_Static_assert(${condition}, \"C and ${shader} disagree on ${subject}\")")
    list(APPEND facts "${subject}: ${condition}")
    return(PROPAGATE assertions facts)
endfunction()

function(assert_members id)
    set(name ${shared_${id}})
    set(index 0)
    foreach(type IN LISTS operands_${id})
        set(member ${member_${id}_${index}})
        set(offset ${offset_${id}_${index}})
        size_of(${type})
        assert("offsetof(struct ${name}, ${member}) == ${offset}" "the offset of ${name}.${member}")
        assert("sizeof(((struct ${name} *)0)->${member}) == ${size}"
            "the size of ${name}.${member}")
        math(EXPR index "${index} + 1")
    endforeach()
    assert("sizeof(struct ${name}) - (${offset} + ${size}) < _Alignof(struct ${name})"
        "the size of ${name}")
    list(APPEND includes ${header_of_${name}})
    return(PROPAGATE assertions facts includes)
endfunction()

# For a pointer or an array, the step from one shared struct to the next.
function(assert_stride id)
    if(opcode_${id} STREQUAL "TypePointer")
        list(GET operands_${id} 1 element)
    else()
        list(GET operands_${id} 0 element)
    endif()
    if(DEFINED shared_${element})
        set(name ${shared_${element}})
        assert("sizeof(struct ${name}) == ${stride_${id}}" "the stride of ${name}")
    endif()
    return(PROPAGATE assertions facts)
endfunction()

cmake_path(GET ASSEMBLY STEM shader)
string(APPEND shader .slang)
read_headers()
read_module()

set(assertions "")
set(facts "") # the same, for DescribeShaderInterface.cmake
set(includes "")
foreach(id IN LISTS ids)
    if(DEFINED shared_${id} AND DEFINED offset_${id}_0)
        assert_members(${id})
    elseif(DEFINED stride_${id})
        assert_stride(${id})
    endif()
    if(operands_${id} MATCHES "^PushConstant;")
        set(has_push_constants ON)
    endif()
endforeach()

# C fills the push constants, so they must be shared. This also keeps the check from passing with
# nothing checked, should a compiler name its structs in another way.
if(has_push_constants AND NOT includes)
    message(FATAL_ERROR "${shader}: its push constants are not a SHARED_STRUCT in ${SHARED}")
endif()

list(REMOVE_DUPLICATES includes)
list(REMOVE_DUPLICATES assertions)
list(TRANSFORM includes REPLACE "(.+)" "#include \"shared/\\1\"\n")
list(JOIN includes "" includes)
list(TRANSFORM assertions APPEND "@")
list(JOIN assertions "" assertions)
string(REPLACE "@" ";\n" assertions "${assertions}")
file(WRITE ${OUTPUT} "// Generated from ${shader}.\n#include <stddef.h>\n${includes}\n${assertions}")
