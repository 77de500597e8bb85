
using namespace System.Management.Automation
using namespace System.Management.Automation.Language

Register-ArgumentCompleter -Native -CommandName 'schemactl' -ScriptBlock {
    param($wordToComplete, $commandAst, $cursorPosition)

    $commandElements = $commandAst.CommandElements
    $command = @(
        'schemactl'
        for ($i = 1; $i -lt $commandElements.Count; $i++) {
            $element = $commandElements[$i]
            if ($element -isnot [StringConstantExpressionAst] -or
                $element.StringConstantType -ne [StringConstantType]::BareWord -or
                $element.Value.StartsWith('-') -or
                $element.Value -eq $wordToComplete) {
                break
        }
        $element.Value
    }) -join ';'

    $completions = @(switch ($command) {
        'schemactl' {
            [CompletionResult]::new('--type', '--type', [CompletionResultType]::ParameterName, 'The schema format [default: from each file''s name and content]')
            [CompletionResult]::new('-I', '-I ', [CompletionResultType]::ParameterName, 'Another folder to look for referenced schemas in; may be repeated')
            [CompletionResult]::new('--import-path', '--import-path', [CompletionResultType]::ParameterName, 'Another folder to look for referenced schemas in; may be repeated')
            [CompletionResult]::new('-o', '-o', [CompletionResultType]::ParameterName, 'The form of the report')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'The form of the report')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use colour; `auto` honours NO_COLOR and pipes')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print only what fails the run')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print only what fails the run')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Also print each file''s verdict, and examples in full')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Also print each file''s verdict, and examples in full')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('-V', '-V ', [CompletionResultType]::ParameterName, 'Print version')
            [CompletionResult]::new('--version', '--version', [CompletionResultType]::ParameterName, 'Print version')
            [CompletionResult]::new('validate', 'validate', [CompletionResultType]::ParameterValue, 'Find every error in schemas and their references')
            [CompletionResult]::new('canonicalize', 'canonicalize', [CompletionResultType]::ParameterValue, 'Print a schema in a form that does not depend on how it was written')
            [CompletionResult]::new('hash', 'hash', [CompletionResultType]::ParameterValue, 'Print the content, normalized and canonical hashes, and the format''s own fingerprints')
            [CompletionResult]::new('explain', 'explain', [CompletionResultType]::ParameterValue, 'Give the reason, an example and the fix for a finding code, or list every code')
            [CompletionResult]::new('completions', 'completions', [CompletionResultType]::ParameterValue, 'Print a completion script for a shell')
            [CompletionResult]::new('check', 'check', [CompletionResultType]::ParameterValue, 'Tell which changes break readers or writers of earlier versions')
            [CompletionResult]::new('diff', 'diff', [CompletionResultType]::ParameterValue, 'List what changed in meaning, and the direction that each change breaks')
            [CompletionResult]::new('help', 'help', [CompletionResultType]::ParameterValue, 'Print this message or the help of the given subcommand(s)')
            break
        }
        'schemactl;validate' {
            [CompletionResult]::new('--type', '--type', [CompletionResultType]::ParameterName, 'The schema format [default: from each file''s name and content]')
            [CompletionResult]::new('-I', '-I ', [CompletionResultType]::ParameterName, 'Another folder to look for referenced schemas in; may be repeated')
            [CompletionResult]::new('--import-path', '--import-path', [CompletionResultType]::ParameterName, 'Another folder to look for referenced schemas in; may be repeated')
            [CompletionResult]::new('-o', '-o', [CompletionResultType]::ParameterName, 'The form of the report')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'The form of the report')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use colour; `auto` honours NO_COLOR and pipes')
            [CompletionResult]::new('--deny-warnings', '--deny-warnings', [CompletionResultType]::ParameterName, 'Fail on warnings too')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print only what fails the run')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print only what fails the run')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Also print each file''s verdict, and examples in full')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Also print each file''s verdict, and examples in full')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'schemactl;canonicalize' {
            [CompletionResult]::new('--form', '--form', [CompletionResultType]::ParameterName, 'Which form')
            [CompletionResult]::new('--type', '--type', [CompletionResultType]::ParameterName, 'The schema format [default: from each file''s name and content]')
            [CompletionResult]::new('-I', '-I ', [CompletionResultType]::ParameterName, 'Another folder to look for referenced schemas in; may be repeated')
            [CompletionResult]::new('--import-path', '--import-path', [CompletionResultType]::ParameterName, 'Another folder to look for referenced schemas in; may be repeated')
            [CompletionResult]::new('-o', '-o', [CompletionResultType]::ParameterName, 'The form of the report')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'The form of the report')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use colour; `auto` honours NO_COLOR and pipes')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print only what fails the run')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print only what fails the run')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Also print each file''s verdict, and examples in full')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Also print each file''s verdict, and examples in full')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'schemactl;hash' {
            [CompletionResult]::new('--type', '--type', [CompletionResultType]::ParameterName, 'The schema format [default: from each file''s name and content]')
            [CompletionResult]::new('-I', '-I ', [CompletionResultType]::ParameterName, 'Another folder to look for referenced schemas in; may be repeated')
            [CompletionResult]::new('--import-path', '--import-path', [CompletionResultType]::ParameterName, 'Another folder to look for referenced schemas in; may be repeated')
            [CompletionResult]::new('-o', '-o', [CompletionResultType]::ParameterName, 'The form of the report')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'The form of the report')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use colour; `auto` honours NO_COLOR and pipes')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print only what fails the run')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print only what fails the run')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Also print each file''s verdict, and examples in full')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Also print each file''s verdict, and examples in full')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'schemactl;explain' {
            [CompletionResult]::new('--type', '--type', [CompletionResultType]::ParameterName, 'The schema format [default: from each file''s name and content]')
            [CompletionResult]::new('-I', '-I ', [CompletionResultType]::ParameterName, 'Another folder to look for referenced schemas in; may be repeated')
            [CompletionResult]::new('--import-path', '--import-path', [CompletionResultType]::ParameterName, 'Another folder to look for referenced schemas in; may be repeated')
            [CompletionResult]::new('-o', '-o', [CompletionResultType]::ParameterName, 'The form of the report')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'The form of the report')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use colour; `auto` honours NO_COLOR and pipes')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print only what fails the run')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print only what fails the run')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Also print each file''s verdict, and examples in full')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Also print each file''s verdict, and examples in full')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'schemactl;completions' {
            [CompletionResult]::new('--type', '--type', [CompletionResultType]::ParameterName, 'The schema format [default: from each file''s name and content]')
            [CompletionResult]::new('-I', '-I ', [CompletionResultType]::ParameterName, 'Another folder to look for referenced schemas in; may be repeated')
            [CompletionResult]::new('--import-path', '--import-path', [CompletionResultType]::ParameterName, 'Another folder to look for referenced schemas in; may be repeated')
            [CompletionResult]::new('-o', '-o', [CompletionResultType]::ParameterName, 'The form of the report')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'The form of the report')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use colour; `auto` honours NO_COLOR and pipes')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print only what fails the run')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print only what fails the run')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Also print each file''s verdict, and examples in full')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Also print each file''s verdict, and examples in full')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'schemactl;check' {
            [CompletionResult]::new('--against', '--against', [CompletionResultType]::ParameterName, 'The earlier version; several are a history, oldest first [default: git:HEAD]')
            [CompletionResult]::new('--compat', '--compat', [CompletionResultType]::ParameterName, 'Who must be able to read whom: backward means that new readers read old data')
            [CompletionResult]::new('--undecided', '--undecided', [CompletionResultType]::ParameterName, 'What to do when compatibility can be neither proved nor refuted')
            [CompletionResult]::new('--json-policy', '--json-policy', [CompletionResultType]::ParameterName, 'JSON Schema: `lenient` takes writers to send declared properties only')
            [CompletionResult]::new('--type', '--type', [CompletionResultType]::ParameterName, 'The schema format [default: from each file''s name and content]')
            [CompletionResult]::new('-I', '-I ', [CompletionResultType]::ParameterName, 'Another folder to look for referenced schemas in; may be repeated')
            [CompletionResult]::new('--import-path', '--import-path', [CompletionResultType]::ParameterName, 'Another folder to look for referenced schemas in; may be repeated')
            [CompletionResult]::new('-o', '-o', [CompletionResultType]::ParameterName, 'The form of the report')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'The form of the report')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use colour; `auto` honours NO_COLOR and pipes')
            [CompletionResult]::new('--deny-warnings', '--deny-warnings', [CompletionResultType]::ParameterName, 'Fail on warnings too')
            [CompletionResult]::new('--protobuf-json', '--protobuf-json', [CompletionResultType]::ParameterName, 'Protobuf: changes to the JSON mapping break too')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print only what fails the run')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print only what fails the run')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Also print each file''s verdict, and examples in full')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Also print each file''s verdict, and examples in full')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'schemactl;diff' {
            [CompletionResult]::new('--json-policy', '--json-policy', [CompletionResultType]::ParameterName, 'JSON Schema: `lenient` takes writers to send declared properties only')
            [CompletionResult]::new('--type', '--type', [CompletionResultType]::ParameterName, 'The schema format [default: from each file''s name and content]')
            [CompletionResult]::new('-I', '-I ', [CompletionResultType]::ParameterName, 'Another folder to look for referenced schemas in; may be repeated')
            [CompletionResult]::new('--import-path', '--import-path', [CompletionResultType]::ParameterName, 'Another folder to look for referenced schemas in; may be repeated')
            [CompletionResult]::new('-o', '-o', [CompletionResultType]::ParameterName, 'The form of the report')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'The form of the report')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use colour; `auto` honours NO_COLOR and pipes')
            [CompletionResult]::new('--exit-code', '--exit-code', [CompletionResultType]::ParameterName, 'Exit with 1 if anything changed')
            [CompletionResult]::new('--protobuf-json', '--protobuf-json', [CompletionResultType]::ParameterName, 'Protobuf: changes to the JSON mapping break too')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print only what fails the run')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print only what fails the run')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Also print each file''s verdict, and examples in full')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Also print each file''s verdict, and examples in full')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'schemactl;help' {
            [CompletionResult]::new('validate', 'validate', [CompletionResultType]::ParameterValue, 'Find every error in schemas and their references')
            [CompletionResult]::new('canonicalize', 'canonicalize', [CompletionResultType]::ParameterValue, 'Print a schema in a form that does not depend on how it was written')
            [CompletionResult]::new('hash', 'hash', [CompletionResultType]::ParameterValue, 'Print the content, normalized and canonical hashes, and the format''s own fingerprints')
            [CompletionResult]::new('explain', 'explain', [CompletionResultType]::ParameterValue, 'Give the reason, an example and the fix for a finding code, or list every code')
            [CompletionResult]::new('completions', 'completions', [CompletionResultType]::ParameterValue, 'Print a completion script for a shell')
            [CompletionResult]::new('check', 'check', [CompletionResultType]::ParameterValue, 'Tell which changes break readers or writers of earlier versions')
            [CompletionResult]::new('diff', 'diff', [CompletionResultType]::ParameterValue, 'List what changed in meaning, and the direction that each change breaks')
            [CompletionResult]::new('help', 'help', [CompletionResultType]::ParameterValue, 'Print this message or the help of the given subcommand(s)')
            break
        }
        'schemactl;help;validate' {
            break
        }
        'schemactl;help;canonicalize' {
            break
        }
        'schemactl;help;hash' {
            break
        }
        'schemactl;help;explain' {
            break
        }
        'schemactl;help;completions' {
            break
        }
        'schemactl;help;check' {
            break
        }
        'schemactl;help;diff' {
            break
        }
        'schemactl;help;help' {
            break
        }
    })

    $completions.Where{ $_.CompletionText -like "$wordToComplete*" } |
        Sort-Object -Property ListItemText
}
