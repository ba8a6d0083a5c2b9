// Prints the number of objects in a model.
#include <culet/culet_import.h>
#include <stdio.h>

// Names that the libraries use inside, and that a program must be free to define.
int array_extend, array_reserve, vmaCreateAllocator;

int main(int argc, char **argv)
{
    if (argc != 2)
        return 2;
    culet_error error;
    culet_model *model;
    if (culet_model_load(&(culet_model_desc){.path = argv[1], .error = &error}, &model) !=
        CULET_OK) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    printf("%u objects\n", (unsigned)culet_model_get_info(model).objects);
    culet_model_destroy(model);
    return 0;
}
