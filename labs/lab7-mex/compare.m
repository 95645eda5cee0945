function compare(varargin)
% COMPARE  Builds the gateway, and sets gpu_matmul(A, B) beside A*B: the time, and the sum of squared differences.
%   compare uses gpu_matmul.c beside this file; compare(SOURCE) uses another.
    folder = build_gateway(varargin{:});
    tidy = onCleanup(@() remove_gateway(folder));
    fprintf('Library: %s\n', getenv('GPU_LIBRARY'));
    sizes = [16 100 500 2000];
    label = 'gpu_matmul';
    if ~isempty(strfind(getenv('GPU_LIBRARY'), '_emulated'))
        fprintf('It runs on the CPU, so its times say nothing about a GPU.\n');
        sizes(end) = [];
        label = 'emulated';
    end

    fprintf('%7s %5s %12s %12s %9s %20s\n', 'class', 'n', 'A*B', label, 'speed-up', 'squared differences');
    for type = {'double', 'single'}
        for n = sizes
            A = cast(2 * rand(n) - 1, type{1});
            B = cast(2 * rand(n) - 1, type{1});
            [own_seconds, expected] = best_time(@() A * B);
            [seconds, C] = best_time(@() gpu_matmul(A, B));
            fprintf('%7s %5d %9.3f ms %9.3f ms %8.2fx %20.2e\n', type{1}, n, 1e3 * own_seconds, 1e3 * seconds, ...
                    own_seconds / seconds, sum((double(C(:)) - double(expected(:))) .^ 2));
        end
    end
end

% The first call loads the library and starts CUDA, so the best of several is taken.
function [best, result] = best_time(action)
    best = inf;
    for attempt = 1:4
        start = tic();
        result = action();
        best = min(best, toc(start));
    end
end

function remove_gateway(folder)
    clear gpu_matmul gpu_add
    rmpath(folder);
    delete(fullfile(folder, '*'));
    rmdir(folder);
end
