package io.lanner.connectors.jms;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The names and numbers by which a message's properties cross, so that they come back as they went. */
final class Mapping {
    /** This and the next five are properties at the provider. */
    static final String LABEL = "lanner_label";

    static final String CONTENT_TYPE = "lanner_contentType";
    static final String APP_SPECIFIC = "lanner_appSpecific";
    static final String BODY_TYPE = "lanner_bodyType";
    static final String EXTENSION = "lanner_extension";
    static final String REASON = "lanner_reason";

    /** Only for the provider's side to read. The second is not obeyed on the way in, since its writer's rights are unknown. */
    static final String ID = "lanner_id";

    static final String RESPONSE_QUEUE = "lanner_responseQueue";

    /** This and the next two are headers in Lanner. */
    static final String TYPE = "jms-type";

    static final String REPLY_TO = "jms-reply-to";
    static final String PROPERTY_TYPES = "jms-property-types";

    static final String MAP = "application/vnd.lanner.jms-map+json";
    static final String STREAM = "application/vnd.lanner.jms-stream+json";

    /** About what a message takes beside its body. */
    static final int OVERHEAD_BYTES = 256;

    private static final Pattern ESCAPED = Pattern.compile("_x(\\p{XDigit}{4})_");

    /** What is no Java identifier, looks like an escape, or would be taken for a word of a selector or a name of the provider's or the bridge's. */
    private static final Pattern TO_ESCAPE = Pattern.compile(
            "[^A-Za-z0-9_$]|^[0-9]|_(?=x\\p{XDigit}{4}_)|^(?=(?i:null|true|false|not|and|or|between|like|in|is|escape)$).|^J(?=MS(?!XGroup|_IBM_))|^_|^l(?=anner_)");

    private Mapping() {}

    /** Each side's default is the other's. */
    static int priorityInJms(int priority) {
        return priority + 1;
    }

    static int priorityFromJms(int priority) {
        return Math.max(0, Math.min(priority - 1, 7));
    }

    static String propertyFor(String header) {
        return TO_ESCAPE
                .matcher(header)
                .replaceAll(found -> found.group()
                        .chars()
                        .mapToObj(c -> "_x%04x_".formatted(c))
                        .collect(Collectors.joining()));
    }

    static String headerFor(String property) {
        return ESCAPED.matcher(property)
                .replaceAll(
                        found -> Matcher.quoteReplacement(String.valueOf((char) Integer.parseInt(found.group(1), 16))));
    }
}
