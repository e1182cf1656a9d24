# The special instructions of this build agree with plain loops.
exec "$BUILD/reference/shuffles"
