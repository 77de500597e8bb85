name: schemactl
description: Fails a change that breaks a message schema, with an annotation on the line that does it.
inputs:
  against:
    description: What to compare with. By default, a pull request's merge base, or the commit before a push.
    required: false
    default: ""
  args:
    description: More arguments for `schemactl check`, such as paths or `--compat full`, split at spaces.
    required: false
    default: ""
  check:
    description: "`false` only installs schemactl, for later steps."
    required: false
    default: "true"
runs:
  using: composite
  steps:
    - id: source
      shell: bash
      run: '"$GITHUB_ACTION_PATH/packaging/action" identify'
    - if: steps.source.outputs.key != ''
      uses: actions/cache/restore@v4
      with:
        path: ${{ runner.temp }}/schemactl
        key: ${{ steps.source.outputs.key }}
    - id: install
      if: steps.source.outputs.key != ''
      shell: bash
      run: '"$GITHUB_ACTION_PATH/packaging/action" install'
    # Saved now, since a job that fails saves nothing at its end.
    - if: steps.install.outputs.built == 'true'
      uses: actions/cache/save@v4
      with:
        path: ${{ runner.temp }}/schemactl
        key: ${{ steps.source.outputs.key }}
    - if: inputs.check == 'true'
      shell: bash
      env:
        AGAINST: ${{ inputs.against }}
        ARGUMENTS: ${{ inputs.args }}
        BASE: ${{ github.event.pull_request.base.sha || github.event.merge_group.base_sha }}
        BEFORE: ${{ github.event.before }}
        DEFAULT_BRANCH: ${{ github.event.repository.default_branch }}
      run: '"$GITHUB_ACTION_PATH/packaging/action" check'
