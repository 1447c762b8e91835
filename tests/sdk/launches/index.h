/* A thread's position in the launch of scale_in_3d, whose sizes plugin.c sets. */
#define INDEX_IN_GROUP ((KM_THREAD_Z * 4 + KM_THREAD_Y) * 8 + THREAD)
#define INDEX_IN_3D                                                                                \
    (((KM_GROUP_ID_Z * KM_GROUPS_Y + KM_GROUP_ID_Y) * 3 + GROUP_ID) * 64 + INDEX_IN_GROUP)
