{{ include "plytale.deployment" (dict "root" . "component" "aggregator" "values" .Values.aggregator "args" (list "aggregator") "drains" 25) }}
