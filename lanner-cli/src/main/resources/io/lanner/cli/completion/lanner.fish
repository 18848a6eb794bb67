# Completion of lanner for fish, from: lanner completion fish

function __lanner_rows
    switch $argv[1]
{{table}}
    end
end

function __lanner_kind -a title word
    for row in (__lanner_rows $title)
        set -l parts (string split -m 2 ' ' -- $row)
        test "$parts[1]" = "$word"; and echo $parts[2]
    end
end

function __lanner
    set -l words (commandline -opc)
    set -l typed (commandline -ct)
    set -l title lanner
    set -l position 1
    set -l remote "$LANNER_URL"
    set -l want
    set -l option
    set -l plain
    set -l data
    for word in $words[2..]
        if test -z "$plain$want"; and string match -q -- '--*=*' $word
            set -l parts (string split -m 1 = -- $word)
            set option $parts[1]
            set word $parts[2]
            set want text
        end
        if test "$want" = rest
            break
        else if test -n "$want"
            switch $option
                case --data
                    set data --data=(string replace -r '^~/' "$HOME/" -- $word)
                    set remote
                case --url --on
                    set remote $word
            end
            set want
        else if test -z "$plain"; and test "$word" = --
            set plain 1
        else
            set -l kind (__lanner_kind $title $word)
            if test "$kind" = command
                set title "$title $word"
            else if test -n "$plain"; or not string match -q -- '-*' $word
                set position (math $position + 1)
            else if test "$kind" != flag
                set option $word
                set want $kind
            end
        end
    end

    set -l prefix ''
    if test -n "$want"
    else if test -z "$plain"; and string match -q -- '--*=*' "$typed"
        set -l parts (string split -m 1 = -- $typed)
        set want (__lanner_kind $title $parts[1])
        set prefix $parts[1]=
        set typed $parts[2]
    else if test -z "$plain"; and string match -q -- '-*' "$typed"
        set want option
    else
        set want (__lanner_kind $title $position) command
    end

    set -l offers
    switch "$want[1]"
        case file rest
            # What fish offers a command that it does not know.
            set offers (complete -C "__lanner_unknown $typed")
        case directory
            set offers (__fish_complete_directories "$typed")
        case queue
            set -l program (string replace -r '^~/' "$HOME/" -- $words[1])
            if test -z "$remote"; and type -q -- $program
                set offers ($program completion queues $data 2>/dev/null </dev/null)
            end
        case command
            set offers (__lanner_rows $title | string replace -rf '^(\S+) command ' '$1\t')
        case option
            set offers (__lanner_rows $title | string replace -rf -- '^(-\S+) \S+ ' '$1\t')
    end
    string join \n -- $prefix$offers
end

complete -c lanner -e
complete -c lanner -f -a '(__lanner)'
