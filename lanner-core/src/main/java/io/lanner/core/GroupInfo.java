package io.lanner.core;

/** One member of one group. A group without any is listed once, with an empty member. Not part of the public API. */
public record GroupInfo(String group, String member) {}
