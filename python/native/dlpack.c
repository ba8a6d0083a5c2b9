// The module culet._native. It makes DLPack capsules, whose consumers may let go of them on any
// thread and at any time, which a callback in Python could not survive.
#include <Python.h>
#include <dlpack/dlpack.h>

#define CAPSULE_NAME "dltensor"

typedef struct shared_tensor {
    DLManagedTensor managed;
    int64_t shape[];
} shared_tensor;

static void release(DLManagedTensor *managed)
{
    if (Py_IsInitialized()) {
        PyGILState_STATE state = PyGILState_Ensure();
        Py_DecRef(managed->manager_ctx);
        PyGILState_Release(state);
    }
    free(managed);
}

// A consumer renames the capsule, and then releases the tensor itself.
static void release_unless_consumed(PyObject *capsule)
{
    if (PyCapsule_IsValid(capsule, CAPSULE_NAME))
        release(PyCapsule_GetPointer(capsule, CAPSULE_NAME));
}

static PyObject *dlpack(PyObject *module, PyObject *arguments)
{
    (void)module;
    PyObject *owner, *address, *shape;
    int kind, item_bytes, device_type, device_id;
    if (!PyArg_ParseTuple(arguments, "OOO!Ci(ii)", &owner, &address, &PyTuple_Type, &shape, &kind,
                          &item_bytes, &device_type, &device_id))
        return NULL;
    Py_ssize_t dimensions = PyTuple_Size(shape);
    shared_tensor *tensor = malloc(sizeof *tensor + (size_t)dimensions * sizeof(int64_t));
    if (!tensor)
        return PyErr_NoMemory();
    tensor->managed = (DLManagedTensor){
        .dl_tensor = {.data = PyLong_AsVoidPtr(address),
                      .device = {(DLDeviceType)device_type, device_id},
                      .ndim = (int32_t)dimensions,
                      .dtype = {kind == 'f' ? kDLFloat : kDLUInt, (uint8_t)(8 * item_bytes), 1},
                      .shape = tensor->shape},
        .manager_ctx = owner,
        .deleter = release,
    };
    for (Py_ssize_t i = 0; i < dimensions; i++)
        tensor->shape[i] = PyLong_AsLongLong(PyTuple_GetItem(shape, i));
    PyObject *capsule =
        PyErr_Occurred() ? NULL : PyCapsule_New(tensor, CAPSULE_NAME, release_unless_consumed);
    if (capsule)
        Py_IncRef(owner);
    else
        free(tensor);
    return capsule;
}

PyMODINIT_FUNC PyInit__native(void);

PyMODINIT_FUNC PyInit__native(void)
{
    static PyMethodDef methods[] = {{"dlpack", dlpack, METH_VARARGS, NULL}, {0}};
    static PyModuleDef module = {PyModuleDef_HEAD_INIT, "culet._native", .m_methods = methods};
    return PyModuleDef_Init(&module);
}
