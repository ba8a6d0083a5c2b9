// Two half floats in a word. Slang's own conversions need 16-bit types, which a device may lack.

uint pack_half_pair(float2 values)
{
    return spirv_asm { result : $$uint = OpExtInst glsl450 PackHalf2x16 $values };
}

float2 unpack_half_pair(uint word)
{
    return spirv_asm { result : $$float2 = OpExtInst glsl450 UnpackHalf2x16 $word };
}
