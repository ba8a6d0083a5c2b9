#include "specialize.h"

#include <cmocka.h>
#include <spirv-tools/libspirv.h>
#include <stdlib.h>
#include <string.h>

// `wanted` stores 101 or 102 by a flag and 103 by a bit of a number, and `other` stores 104.
static const char source[] =
    "OpCapability Shader OpMemoryModel Logical GLSL450\n"
    "OpEntryPoint Fragment %other \"other\" %out\n"
    "OpEntryPoint Fragment %wanted \"wanted\" %out\n"
    "OpExecutionMode %other OriginUpperLeft\n"
    "OpExecutionMode %wanted OriginUpperLeft\n"
    "OpDecorate %flag SpecId 7 OpDecorate %number SpecId 0 OpDecorate %out Location 0\n"
    "%void = OpTypeVoid %function = OpTypeFunction %void\n"
    "%bool = OpTypeBool %uint = OpTypeInt 32 0\n"
    "%pointer = OpTypePointer Output %uint\n"
    "%out = OpVariable %pointer Output\n"
    "%flag = OpSpecConstantTrue %bool %number = OpSpecConstant %uint 0\n"
    "%not = OpSpecConstantOp %bool LogicalNot %flag\n"
    "%bit = OpConstant %uint 4\n"
    "%a = OpConstant %uint 101 %b = OpConstant %uint 102\n"
    "%c = OpConstant %uint 103 %d = OpConstant %uint 104\n"
    "%other = OpFunction %void None %function\n"
    "%only = OpLabel OpStore %out %d OpReturn OpFunctionEnd\n"
    "%wanted = OpFunction %void None %function %first = OpLabel\n"
    "OpSelectionMerge %second None OpBranchConditional %not %off %on\n"
    "%on = OpLabel OpStore %out %a OpBranch %second\n"
    "%off = OpLabel OpStore %out %b OpBranch %second\n"
    "%second = OpLabel %masked = OpBitwiseAnd %uint %number %bit\n"
    "%has = OpIEqual %bool %masked %bit\n"
    "OpSelectionMerge %last None OpBranchConditional %has %set %last\n"
    "%set = OpLabel OpStore %out %c OpBranch %last\n"
    "%last = OpLabel OpReturn OpFunctionEnd\n";

static void assert_stores(const VkSpecializationInfo *values, const char *expected)
{
    spv_context context = spvContextCreate(SPV_ENV_VULKAN_1_3);
    spv_binary module;
    assert_int_equal(spvTextToBinary(context, source, strlen(source), &module, NULL), SPV_SUCCESS);
    const VkPipelineShaderStageCreateInfo stage = {.pName = "wanted",
                                                   .pSpecializationInfo = values};
    spirv_code selected = select_stage((spirv_code){module->code, module->wordCount}, &stage);
    spirv_code lean = drop_dead_code(selected);
    assert_int_equal(spvValidateBinary(context, lean.words, lean.count, NULL), SPV_SUCCESS);
    spv_text text;
    assert_int_equal(spvBinaryToText(context, lean.words, lean.count, 0, &text, NULL), SPV_SUCCESS);
    for (char number[] = "101"; number[2] <= '4'; number[2]++)
        assert_int_equal(!strstr(text->str, number), !strstr(expected, number));
    assert_null(strstr(text->str, "OpSpec"));
    spvTextDestroy(text);
    free(lean.words);
    free(selected.words);
    spvBinaryDestroy(module);
    spvContextDestroy(context);
}

static void only_the_code_that_runs_is_left(void **state)
{
    (void)state;
    const uint32_t data[] = {6, VK_FALSE};
    const VkSpecializationMapEntry entries[] = {{7, 4, 4}, {0, 0, 4}};
    assert_stores(NULL, "101");
    assert_stores(&(VkSpecializationInfo){1, entries, sizeof data, data}, "102");
    assert_stores(&(VkSpecializationInfo){2, entries, sizeof data, data}, "102 103");
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(only_the_code_that_runs_is_left)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
