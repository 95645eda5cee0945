/* Frames over a stream socket. */
#include "base/channel.h"

#include "base/rng.h"
#include "base/words.h"

#include <arpa/inet.h>
#include <errno.h>
#include <fcntl.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <netinet/tcp.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

enum { BACKLOG = 1024, CONNECT_SECONDS = 3 };

static bool transfer(int socket, char *bytes, size_t count, bool sending)
{
    while (count > 0) {
        ssize_t done = sending ? send(socket, bytes, count, MSG_NOSIGNAL) : recv(socket, bytes, count, 0);
        if (done < 0 && errno == EINTR)
            continue;
        if (done <= 0)
            return false;
        bytes += done;
        count -= (size_t)done;
    }
    return true;
}

bool channel_send(int socket, unsigned type, const void *payload, size_t bytes)
{
    struct frame_header header = {type, bytes};
    return transfer(socket, (char *)&header, sizeof header, true) &&
           transfer(socket, (char *)payload, bytes, true);
}

bool channel_receive(int socket, unsigned type, void *payload, size_t bytes)
{
    struct frame_header header;
    return transfer(socket, (char *)&header, sizeof header, false) && header.type == type &&
           header.bytes == bytes && transfer(socket, payload, bytes, false);
}

/* Small frames must not wait for company: the judge's clock is running. */
static int without_delay(int socket)
{
    setsockopt(socket, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    return socket;
}

static int or_closed(int socket, bool good)
{
    int error = errno;
    if (!good)
        close(socket);
    errno = error;
    return good ? socket : -1;
}

static int connect_to(const void *address, socklen_t size)
{
    int link = socket(((const struct sockaddr *)address)->sa_family, SOCK_STREAM | SOCK_CLOEXEC, 0);
    setsockopt(link, SOL_SOCKET, SO_SNDTIMEO, &(struct timeval){CONNECT_SECONDS, 0}, sizeof(struct timeval));
    bool connected = connect(link, address, size) == 0;
    setsockopt(link, SOL_SOCKET, SO_SNDTIMEO, &(struct timeval){0, 0}, sizeof(struct timeval));
    return or_closed(without_delay(link), connected);
}

int channel_connect(const char *address)
{
    struct words parts = {0};
    words_split(&parts, address);
    int link = -1;
    if (parts.count == 2 && strcmp(parts.at[0], "unix") == 0) {
        struct sockaddr_un local = {.sun_family = AF_UNIX};
        TEXT_SET(local.sun_path, "%s", parts.at[1]);
        link = connect_to(&local, sizeof local);
    }
    for (int i = 2; i < parts.count && link < 0; i++) {
        struct sockaddr_in remote = {.sin_family = AF_INET, .sin_port = htons((uint16_t)atoi(parts.at[1]))};
        if (inet_pton(AF_INET, parts.at[i], &remote.sin_addr) == 1)
            link = connect_to(&remote, sizeof remote);
    }
    words_free(&parts);
    return link;
}

static int listen_at(const void *address, socklen_t size)
{
    int listener = socket(((const struct sockaddr *)address)->sa_family, SOCK_STREAM | SOCK_CLOEXEC, 0);
    return or_closed(listener, bind(listener, address, size) == 0 && listen(listener, BACKLOG) == 0);
}

int channel_listen_in(const char *folder, char *address, size_t size)
{
    /* A socket's path may have only 107 bytes, so name the folder through a descriptor. */
    int handle = open(folder, O_PATH | O_CLOEXEC);
    struct sockaddr_un local = {.sun_family = AF_UNIX};
    unsigned long long name = rng_secret();
    TEXT_SET(local.sun_path, "/proc/self/fd/%d/channel-%llx", handle, name);
    mode_t mask = umask(0); /* the folder decides who may connect: a sandbox runs as another user */
    int listener = listen_at(&local, sizeof local);
    umask(mask);
    close(handle);
    text_into(address, size, "unix channel-%llx", name);
    return listener;
}

static void add_own_hosts(char *address, size_t size)
{
    struct ifaddrs *all = NULL;
    getifaddrs(&all);
    for (struct ifaddrs *one = all; one; one = one->ifa_next)
        if (one->ifa_addr && one->ifa_addr->sa_family == AF_INET && (one->ifa_flags & IFF_RUNNING) &&
            !(one->ifa_flags & IFF_LOOPBACK))
            text_onto(address, size, " %s", inet_ntoa(((struct sockaddr_in *)one->ifa_addr)->sin_addr));
    freeifaddrs(all);
    text_onto(address, size, " 127.0.0.1");
}

int channel_listen_on(const char *host, char *address, size_t size)
{
    struct sockaddr_in own = {.sin_family = AF_INET};
    if (host && inet_pton(AF_INET, host, &own.sin_addr) != 1) {
        errno = EINVAL;
        return -1;
    }
    int listener = listen_at(&own, sizeof own);
    if (listener < 0 || getsockname(listener, (struct sockaddr *)&own, &(socklen_t){sizeof own}) != 0)
        return -1;
    text_into(address, size, "tcp %d %s", ntohs(own.sin_port), host ? host : "");
    if (!host)
        add_own_hosts(address, size);
    return listener;
}

int channel_accept(int listener)
{
    return without_delay(accept4(listener, NULL, NULL, SOCK_CLOEXEC));
}
