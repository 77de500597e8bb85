# Print an optspec for argparse to handle cmd's options that are independent of any subcommand.
function __fish_schemactl_global_optspecs
    string join \n type= I/import-path= o/output= color= q/quiet v/verbose h/help V/version
end

function __fish_schemactl_needs_command
    # Figure out if the current invocation already has a command.
    set -l cmd (commandline -opc)
    set -e cmd[1]
    argparse -s (__fish_schemactl_global_optspecs) -- $cmd 2>/dev/null
    or return
    if set -q argv[1]
        # Also print the command, so this can be used to figure out what it is.
        echo $argv[1]
        return 1
    end
    return 0
end

function __fish_schemactl_using_subcommand
    set -l cmd (__fish_schemactl_needs_command)
    test -z "$cmd"
    and return 1
    contains -- $cmd[1] $argv
end

complete -c schemactl -n "__fish_schemactl_needs_command" -l type -d 'The schema format [default: from each file\'s name and content]' -r -f -a "avro\t''
protobuf\t''
json\t''"
complete -c schemactl -n "__fish_schemactl_needs_command" -s I -l import-path -d 'Another folder to look for referenced schemas in; may be repeated' -r -f -a "(__fish_complete_directories)"
complete -c schemactl -n "__fish_schemactl_needs_command" -s o -l output -d 'The form of the report' -r -f -a "human\t''
json\t''"
complete -c schemactl -n "__fish_schemactl_needs_command" -l color -d 'When to use colour; `auto` honours NO_COLOR and pipes' -r -f -a "auto\t''
always\t''
never\t''"
complete -c schemactl -n "__fish_schemactl_needs_command" -s q -l quiet -d 'Print only what fails the run'
complete -c schemactl -n "__fish_schemactl_needs_command" -s v -l verbose -d 'Also print each file\'s verdict, and examples in full'
complete -c schemactl -n "__fish_schemactl_needs_command" -s h -l help -d 'Print help'
complete -c schemactl -n "__fish_schemactl_needs_command" -s V -l version -d 'Print version'
complete -c schemactl -n "__fish_schemactl_needs_command" -f -a "validate" -d 'Find every error in schemas and their references'
complete -c schemactl -n "__fish_schemactl_needs_command" -f -a "canonicalize" -d 'Print a schema in a form that does not depend on how it was written'
complete -c schemactl -n "__fish_schemactl_needs_command" -f -a "hash" -d 'Print the content, normalized and canonical hashes, and the format\'s own fingerprints'
complete -c schemactl -n "__fish_schemactl_needs_command" -f -a "explain" -d 'Give the reason, an example and the fix for a finding code, or list every code'
complete -c schemactl -n "__fish_schemactl_needs_command" -f -a "completions" -d 'Print a completion script for a shell'
complete -c schemactl -n "__fish_schemactl_needs_command" -f -a "check" -d 'Tell which changes break readers or writers of earlier versions'
complete -c schemactl -n "__fish_schemactl_needs_command" -f -a "diff" -d 'List what changed in meaning, and the direction that each change breaks'
complete -c schemactl -n "__fish_schemactl_needs_command" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c schemactl -n "__fish_schemactl_using_subcommand validate" -l type -d 'The schema format [default: from each file\'s name and content]' -r -f -a "avro\t''
protobuf\t''
json\t''"
complete -c schemactl -n "__fish_schemactl_using_subcommand validate" -s I -l import-path -d 'Another folder to look for referenced schemas in; may be repeated' -r -f -a "(__fish_complete_directories)"
complete -c schemactl -n "__fish_schemactl_using_subcommand validate" -s o -l output -d 'The form of the report' -r -f -a "human\t''
json\t''"
complete -c schemactl -n "__fish_schemactl_using_subcommand validate" -l color -d 'When to use colour; `auto` honours NO_COLOR and pipes' -r -f -a "auto\t''
always\t''
never\t''"
complete -c schemactl -n "__fish_schemactl_using_subcommand validate" -l deny-warnings -d 'Fail on warnings too'
complete -c schemactl -n "__fish_schemactl_using_subcommand validate" -s q -l quiet -d 'Print only what fails the run'
complete -c schemactl -n "__fish_schemactl_using_subcommand validate" -s v -l verbose -d 'Also print each file\'s verdict, and examples in full'
complete -c schemactl -n "__fish_schemactl_using_subcommand validate" -s h -l help -d 'Print help'
complete -c schemactl -n "__fish_schemactl_using_subcommand canonicalize" -l form -d 'Which form' -r -f -a "canonical\t'Normalized, with declarations sorted; for finding look-alikes'
normalized\t'Everything that has meaning, in one spelling'
parsing\t'Avro\'s Parsing Canonical Form'"
complete -c schemactl -n "__fish_schemactl_using_subcommand canonicalize" -l type -d 'The schema format [default: from each file\'s name and content]' -r -f -a "avro\t''
protobuf\t''
json\t''"
complete -c schemactl -n "__fish_schemactl_using_subcommand canonicalize" -s I -l import-path -d 'Another folder to look for referenced schemas in; may be repeated' -r -f -a "(__fish_complete_directories)"
complete -c schemactl -n "__fish_schemactl_using_subcommand canonicalize" -s o -l output -d 'The form of the report' -r -f -a "human\t''
json\t''"
complete -c schemactl -n "__fish_schemactl_using_subcommand canonicalize" -l color -d 'When to use colour; `auto` honours NO_COLOR and pipes' -r -f -a "auto\t''
always\t''
never\t''"
complete -c schemactl -n "__fish_schemactl_using_subcommand canonicalize" -s q -l quiet -d 'Print only what fails the run'
complete -c schemactl -n "__fish_schemactl_using_subcommand canonicalize" -s v -l verbose -d 'Also print each file\'s verdict, and examples in full'
complete -c schemactl -n "__fish_schemactl_using_subcommand canonicalize" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c schemactl -n "__fish_schemactl_using_subcommand hash" -l type -d 'The schema format [default: from each file\'s name and content]' -r -f -a "avro\t''
protobuf\t''
json\t''"
complete -c schemactl -n "__fish_schemactl_using_subcommand hash" -s I -l import-path -d 'Another folder to look for referenced schemas in; may be repeated' -r -f -a "(__fish_complete_directories)"
complete -c schemactl -n "__fish_schemactl_using_subcommand hash" -s o -l output -d 'The form of the report' -r -f -a "human\t''
json\t''"
complete -c schemactl -n "__fish_schemactl_using_subcommand hash" -l color -d 'When to use colour; `auto` honours NO_COLOR and pipes' -r -f -a "auto\t''
always\t''
never\t''"
complete -c schemactl -n "__fish_schemactl_using_subcommand hash" -s q -l quiet -d 'Print only what fails the run'
complete -c schemactl -n "__fish_schemactl_using_subcommand hash" -s v -l verbose -d 'Also print each file\'s verdict, and examples in full'
complete -c schemactl -n "__fish_schemactl_using_subcommand hash" -s h -l help -d 'Print help'
complete -c schemactl -n "__fish_schemactl_using_subcommand explain" -l type -d 'The schema format [default: from each file\'s name and content]' -r -f -a "avro\t''
protobuf\t''
json\t''"
complete -c schemactl -n "__fish_schemactl_using_subcommand explain" -s I -l import-path -d 'Another folder to look for referenced schemas in; may be repeated' -r -f -a "(__fish_complete_directories)"
complete -c schemactl -n "__fish_schemactl_using_subcommand explain" -s o -l output -d 'The form of the report' -r -f -a "human\t''
json\t''"
complete -c schemactl -n "__fish_schemactl_using_subcommand explain" -l color -d 'When to use colour; `auto` honours NO_COLOR and pipes' -r -f -a "auto\t''
always\t''
never\t''"
complete -c schemactl -n "__fish_schemactl_using_subcommand explain" -s q -l quiet -d 'Print only what fails the run'
complete -c schemactl -n "__fish_schemactl_using_subcommand explain" -s v -l verbose -d 'Also print each file\'s verdict, and examples in full'
complete -c schemactl -n "__fish_schemactl_using_subcommand explain" -s h -l help -d 'Print help'
complete -c schemactl -n "__fish_schemactl_using_subcommand completions" -l type -d 'The schema format [default: from each file\'s name and content]' -r -f -a "avro\t''
protobuf\t''
json\t''"
complete -c schemactl -n "__fish_schemactl_using_subcommand completions" -s I -l import-path -d 'Another folder to look for referenced schemas in; may be repeated' -r -f -a "(__fish_complete_directories)"
complete -c schemactl -n "__fish_schemactl_using_subcommand completions" -s o -l output -d 'The form of the report' -r -f -a "human\t''
json\t''"
complete -c schemactl -n "__fish_schemactl_using_subcommand completions" -l color -d 'When to use colour; `auto` honours NO_COLOR and pipes' -r -f -a "auto\t''
always\t''
never\t''"
complete -c schemactl -n "__fish_schemactl_using_subcommand completions" -s q -l quiet -d 'Print only what fails the run'
complete -c schemactl -n "__fish_schemactl_using_subcommand completions" -s v -l verbose -d 'Also print each file\'s verdict, and examples in full'
complete -c schemactl -n "__fish_schemactl_using_subcommand completions" -s h -l help -d 'Print help'
complete -c schemactl -n "__fish_schemactl_using_subcommand check" -l against -d 'The earlier version; several are a history, oldest first [default: git:HEAD]' -r -F
complete -c schemactl -n "__fish_schemactl_using_subcommand check" -l compat -d 'Who must be able to read whom: backward means that new readers read old data' -r -f -a "none\t''
backward\t''
backward-transitive\t''
forward\t''
forward-transitive\t''
full\t''
full-transitive\t''"
complete -c schemactl -n "__fish_schemactl_using_subcommand check" -l undecided -d 'What to do when compatibility can be neither proved nor refuted' -r -f -a "fail\t''
warn\t''"
complete -c schemactl -n "__fish_schemactl_using_subcommand check" -l json-policy -d 'JSON Schema: `lenient` takes writers to send declared properties only' -r -f -a "strict\t''
lenient\t''"
complete -c schemactl -n "__fish_schemactl_using_subcommand check" -l type -d 'The schema format [default: from each file\'s name and content]' -r -f -a "avro\t''
protobuf\t''
json\t''"
complete -c schemactl -n "__fish_schemactl_using_subcommand check" -s I -l import-path -d 'Another folder to look for referenced schemas in; may be repeated' -r -f -a "(__fish_complete_directories)"
complete -c schemactl -n "__fish_schemactl_using_subcommand check" -s o -l output -d 'The form of the report' -r -f -a "human\t''
json\t''"
complete -c schemactl -n "__fish_schemactl_using_subcommand check" -l color -d 'When to use colour; `auto` honours NO_COLOR and pipes' -r -f -a "auto\t''
always\t''
never\t''"
complete -c schemactl -n "__fish_schemactl_using_subcommand check" -l deny-warnings -d 'Fail on warnings too'
complete -c schemactl -n "__fish_schemactl_using_subcommand check" -l protobuf-json -d 'Protobuf: changes to the JSON mapping break too'
complete -c schemactl -n "__fish_schemactl_using_subcommand check" -s q -l quiet -d 'Print only what fails the run'
complete -c schemactl -n "__fish_schemactl_using_subcommand check" -s v -l verbose -d 'Also print each file\'s verdict, and examples in full'
complete -c schemactl -n "__fish_schemactl_using_subcommand check" -s h -l help -d 'Print help'
complete -c schemactl -n "__fish_schemactl_using_subcommand diff" -l json-policy -d 'JSON Schema: `lenient` takes writers to send declared properties only' -r -f -a "strict\t''
lenient\t''"
complete -c schemactl -n "__fish_schemactl_using_subcommand diff" -l type -d 'The schema format [default: from each file\'s name and content]' -r -f -a "avro\t''
protobuf\t''
json\t''"
complete -c schemactl -n "__fish_schemactl_using_subcommand diff" -s I -l import-path -d 'Another folder to look for referenced schemas in; may be repeated' -r -f -a "(__fish_complete_directories)"
complete -c schemactl -n "__fish_schemactl_using_subcommand diff" -s o -l output -d 'The form of the report' -r -f -a "human\t''
json\t''"
complete -c schemactl -n "__fish_schemactl_using_subcommand diff" -l color -d 'When to use colour; `auto` honours NO_COLOR and pipes' -r -f -a "auto\t''
always\t''
never\t''"
complete -c schemactl -n "__fish_schemactl_using_subcommand diff" -l exit-code -d 'Exit with 1 if anything changed'
complete -c schemactl -n "__fish_schemactl_using_subcommand diff" -l protobuf-json -d 'Protobuf: changes to the JSON mapping break too'
complete -c schemactl -n "__fish_schemactl_using_subcommand diff" -s q -l quiet -d 'Print only what fails the run'
complete -c schemactl -n "__fish_schemactl_using_subcommand diff" -s v -l verbose -d 'Also print each file\'s verdict, and examples in full'
complete -c schemactl -n "__fish_schemactl_using_subcommand diff" -s h -l help -d 'Print help'
complete -c schemactl -n "__fish_schemactl_using_subcommand help; and not __fish_seen_subcommand_from validate canonicalize hash explain completions check diff help" -f -a "validate" -d 'Find every error in schemas and their references'
complete -c schemactl -n "__fish_schemactl_using_subcommand help; and not __fish_seen_subcommand_from validate canonicalize hash explain completions check diff help" -f -a "canonicalize" -d 'Print a schema in a form that does not depend on how it was written'
complete -c schemactl -n "__fish_schemactl_using_subcommand help; and not __fish_seen_subcommand_from validate canonicalize hash explain completions check diff help" -f -a "hash" -d 'Print the content, normalized and canonical hashes, and the format\'s own fingerprints'
complete -c schemactl -n "__fish_schemactl_using_subcommand help; and not __fish_seen_subcommand_from validate canonicalize hash explain completions check diff help" -f -a "explain" -d 'Give the reason, an example and the fix for a finding code, or list every code'
complete -c schemactl -n "__fish_schemactl_using_subcommand help; and not __fish_seen_subcommand_from validate canonicalize hash explain completions check diff help" -f -a "completions" -d 'Print a completion script for a shell'
complete -c schemactl -n "__fish_schemactl_using_subcommand help; and not __fish_seen_subcommand_from validate canonicalize hash explain completions check diff help" -f -a "check" -d 'Tell which changes break readers or writers of earlier versions'
complete -c schemactl -n "__fish_schemactl_using_subcommand help; and not __fish_seen_subcommand_from validate canonicalize hash explain completions check diff help" -f -a "diff" -d 'List what changed in meaning, and the direction that each change breaks'
complete -c schemactl -n "__fish_schemactl_using_subcommand help; and not __fish_seen_subcommand_from validate canonicalize hash explain completions check diff help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
