"""The package's exceptions. Each is also the built-in one that a caller would expect."""


class Error(Exception):
    """Any failure of Culet."""


class ArgumentError(Error, ValueError):
    """A value has the wrong shape, or is out of range or past a limit."""


class FileError(Error, OSError):
    """A file cannot be read, or lies outside the folder that a model may read."""


class FormatError(Error, ValueError):
    """A file is broken, or needs what Culet does not read."""


class DeviceError(Error, RuntimeError):
    """There is no device, it lacks something, or it has failed."""


class OutOfMemoryError(Error, MemoryError):
    """The host or the device is out of memory."""
