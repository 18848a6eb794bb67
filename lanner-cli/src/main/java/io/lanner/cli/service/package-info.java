/** Has the operating system run a queue manager: systemd, launchd or Windows. */
@NullMarked
package io.lanner.cli.service;

import org.jspecify.annotations.NullMarked;
