/* Frames over a stream socket: a header, then that many bytes. */
#pragma once
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct frame_header {
    uint64_t type, bytes;
};

/* These block. False means that the other side has gone. */
bool channel_send(int socket, unsigned type, const void *payload, size_t bytes);
bool channel_receive(int socket, unsigned type, void *payload, size_t bytes);

/* An address is "unix PATH" or "tcp PORT HOST...", of which the first host to answer is taken.
 * Returns a socket, or -1. */
int channel_connect(const char *address);

/* Both return a listening socket, or -1, and write the address to connect to. */
int channel_listen_in(const char *folder, char *address, size_t size); /* for processes started there */
int channel_listen_on(const char *host, char *address, size_t size);   /* NULL: on every interface */

int channel_accept(int listener);
